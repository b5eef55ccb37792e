// A type-erased reference to anything that can be streamed. It keeps message
// formatting out of the headers that every operator file parses.
#pragma once

#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace fluid2phi::internal {

template <typename T, typename = void>
inline constexpr bool kIsStreamable = false;
template <typename T>
inline constexpr bool
    kIsStreamable<T, std::void_t<decltype(std::declval<std::ostream&>()
                                          << std::declval<const T&>())>> = true;

class Printable {
 public:
  template <typename T>
  explicit Printable(const T& value)
      : value_(static_cast<const void*>(&value)), print_(&Print<T>) {}

  void PrintTo(std::ostream& out) const { print_(out, value_); }
  std::string ToString() const;

 private:
  template <typename T>
  static void Print(std::ostream& out, const void* erased) {
    const T& value = *static_cast<const T*>(erased);
    if constexpr (std::is_same_v<T, signed char> ||
                  std::is_same_v<T, unsigned char>) {
      out << static_cast<int>(value);
    } else if constexpr (kIsStreamable<T>) {
      out << value;
    } else {
      out << '?';
    }
  }

  const void* value_;
  void (*print_)(std::ostream&, const void*);
};

// printf-style, but each value prints by its own type, so that a wrong
// conversion letter or argument count in an error message is harmless.
std::string Format(std::string_view format,
                   std::initializer_list<Printable> values);

}  // namespace fluid2phi::internal
