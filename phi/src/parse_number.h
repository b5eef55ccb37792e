// A package builds the runtime with nothing but a compiler, so phi/src and
// legacy/src do without Abseil.
#pragma once

#include <cstdlib>
#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>

namespace fluid2phi {

// Whether all of the text is that number, but for leading space.
template <typename T>
bool ParseNumber(std::string_view text, T* number) {
  const std::string whole(text);
  if constexpr (std::is_floating_point_v<T>) {
    // Unlike a stream, it takes inf and nan.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    char* end = nullptr;
    *number = strtod_l(whole.c_str(), &end, plain);
    return !whole.empty() && end == whole.c_str() + whole.size();
  } else {
    std::istringstream stream(whole);
    stream.imbue(std::locale::classic());
    return stream >> *number && stream.eof();
  }
}

}  // namespace fluid2phi
