// Paddle's own variant, which C++17 has made needless.
#pragma once

#include <utility>
#include <variant>

namespace paddle {

template <typename... Alternatives>
using variant = std::variant<Alternatives...>;
using bad_variant_access = std::bad_variant_access;

template <typename T, typename Variant>
auto get(Variant&& value)
    -> decltype(std::get<T>(std::forward<Variant>(value))) {
  return std::get<T>(std::forward<Variant>(value));
}

template <typename Visitor, typename... Variants>
decltype(auto) visit(Visitor&& visitor, Variants&&... values) {
  return std::visit(std::forward<Visitor>(visitor),
                    std::forward<Variants>(values)...);
}

}  // namespace paddle
