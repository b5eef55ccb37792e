#pragma once

#include <type_traits>
#include <utility>
#include <variant>

#include "paddle/common/enforce.h"

namespace fluid2phi::internal {

template <typename T>
T& DereferenceOrThrow(T* pointer, const std::string& role,
                      const std::string& name, const std::string& op) {
  PADDLE_ENFORCE_NOT_NULL(
      pointer, ::common::errors::NotFound("%s %s of operator %s is missing.",
                                          role, name, op));
  return *pointer;
}

template <typename T, typename... Alternatives>
const T& AlternativeOf(const std::variant<Alternatives...>& variant) {
  const T* value = std::get_if<std::remove_const_t<T>>(&variant);
  PADDLE_ENFORCE_NOT_NULL(
      value, ::common::errors::InvalidArgument(
                 "The value is read as another type than it has."));
  return *value;
}

template <typename T, typename... Alternatives>
T& AlternativeOf(std::variant<Alternatives...>& variant) {
  return const_cast<T&>(AlternativeOf<T>(std::as_const(variant)));
}

}  // namespace fluid2phi::internal

// The T in a variant. Throws if it holds another type.
#define PADDLE_GET(T, variant) ::fluid2phi::internal::AlternativeOf<T>(variant)
#define PADDLE_GET_CONST(T, variant) \
  ::fluid2phi::internal::AlternativeOf<std::add_const_t<T>>(variant)
#define PADDLE_GET_MUTABLE(T, variant) PADDLE_GET(T, variant)

#define GET_DATA_SAFELY(pointer, role, name, op) \
  (::fluid2phi::internal::DereferenceOrThrow(pointer, role, name, op))

#define PADDLE_ENFORCE_GPU_SUCCESS(call)                                      \
  do {                                                                        \
    const int f2p_status = static_cast<int>(call);                            \
    PADDLE_ENFORCE_EQ(f2p_status, 0,                                          \
                      ::common::errors::External("%s failed with status %d.", \
                                                 #call, f2p_status));         \
  } while (false)
