// The few Boost names that operators use on attributes and places, without
// Boost.
#pragma once

#include <type_traits>
#include <typeinfo>
#include <variant>

#include "paddle/phi/core/enforce.h"
#include "paddle/utils/optional.h"

namespace boost {

using blank = std::monostate;
using ::paddle::none;
using ::paddle::optional;

template <typename Result = void>
struct static_visitor {
  using result_type = Result;
};

template <typename... Alternatives>
struct variant : std::variant<Alternatives...> {
  using std::variant<Alternatives...>::variant;
  using std::variant<Alternatives...>::operator=;

  int which() const { return static_cast<int>(this->index()); }
  const std::type_info& type() const {
    return *apply_visitor([](const auto& value) { return &typeid(value); });
  }
  template <typename Visitor>
  decltype(auto) apply_visitor(Visitor&& visitor) const {
    return std::visit(visitor,
                      static_cast<const std::variant<Alternatives...>&>(*this));
  }
};

template <typename T, typename... Alternatives>
const T& get(const std::variant<Alternatives...>& variant) {
  return ::fluid2phi::internal::AlternativeOf<T>(variant);
}

template <typename T, typename... Alternatives>
T& get(std::variant<Alternatives...>& variant) {
  return ::fluid2phi::internal::AlternativeOf<T>(variant);
}

// The forms for places are in place.h.
template <typename Visitor, typename Variant>
auto apply_visitor(Visitor&& visitor, const Variant& variant)
    -> decltype(variant.apply_visitor(visitor)) {
  return variant.apply_visitor(visitor);
}

}  // namespace boost

#define BOOST_GET(T, value) ::boost::get<T>(value)
#define BOOST_GET_CONST(T, value) ::boost::get<T>(value)
#define BOOST_GET_MUTABLE(T, value) ::boost::get<T>(value)
