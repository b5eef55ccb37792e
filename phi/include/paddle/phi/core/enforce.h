#pragma once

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

}  // namespace fluid2phi::internal

#define GET_DATA_SAFELY(pointer, role, name, op) \
  (::fluid2phi::internal::DereferenceOrThrow(pointer, role, name, op))

#define PADDLE_ENFORCE_GPU_SUCCESS(call)                                      \
  do {                                                                        \
    const int f2p_status = static_cast<int>(call);                            \
    PADDLE_ENFORCE_EQ(f2p_status, 0,                                          \
                      ::common::errors::External("%s failed with status %d.", \
                                                 #call, f2p_status));         \
  } while (false)
