// The few Boost names that operators use on attributes and places, without
// Boost.
#pragma once

#include <type_traits>
#include <variant>

#include "paddle/common/enforce.h"
#include "paddle/utils/optional.h"

namespace boost {

using blank = std::monostate;

template <typename Result = void>
struct static_visitor {
  using result_type = Result;
};

template <typename T, typename... Alternatives>
const T& get(const std::variant<Alternatives...>& variant) {
  const T* value = std::get_if<std::remove_const_t<T>>(&variant);
  PADDLE_ENFORCE_NOT_NULL(
      value, ::common::errors::InvalidArgument(
                 "The value is read as another type than it has."));
  return *value;
}

template <typename T, typename... Alternatives>
T& get(std::variant<Alternatives...>& variant) {
  return const_cast<T&>(::boost::get<T>(std::as_const(variant)));
}

// A place, as one of its kinds.
template <typename Kind, typename Place, typename = decltype(Kind::kKind)>
const Kind& get(const Place& place) {
  return place.template As<Kind>();
}

template <typename Visitor, typename Place>
auto apply_visitor(Visitor&& visitor, const Place& place) {
  return place.apply_visitor(visitor);
}

}  // namespace boost

#define BOOST_GET(T, value) ::boost::get<T>(value)
#define BOOST_GET_CONST(T, value) ::boost::get<T>(value)
#define BOOST_GET_MUTABLE(T, value) ::boost::get<T>(value)
