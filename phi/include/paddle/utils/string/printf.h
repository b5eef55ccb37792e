#pragma once

#include <string>
#include <string_view>

#include "fluid2phi/internal/printable.h"

namespace paddle::string {

inline std::string Sprintf() { return {}; }

template <typename... Args>
std::string Sprintf(std::string_view format, const Args&... args) {
  return ::fluid2phi::internal::Format(
      format, {::fluid2phi::internal::Printable(args)...});
}

// A value that is not text is printed as it is.
template <typename Value, typename... Rest,
          typename =
              std::enable_if_t<!std::is_convertible_v<Value, std::string_view>>>
std::string Sprintf(const Value& value, const Rest&... rest) {
  return Sprintf("%s", value, rest...);
}

}  // namespace paddle::string
