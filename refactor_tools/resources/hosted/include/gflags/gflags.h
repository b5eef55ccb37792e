// The part of gflags that operators use. Each flag keeps its default.
#pragma once

#include <cstdint>
#include <string>

#define HOSTED_DECLARE_FLAG(type, space, name) \
  namespace space {                            \
  extern type FLAGS_##name;                    \
  }                                            \
  using space::FLAGS_##name
#define HOSTED_DEFINE_FLAG(type, space, name, value) \
  namespace space {                                  \
  type FLAGS_##name = value;                         \
  }                                                  \
  using space::FLAGS_##name

#define DECLARE_bool(name) HOSTED_DECLARE_FLAG(bool, fLB, name)
#define DECLARE_int32(name) HOSTED_DECLARE_FLAG(int32_t, fLI, name)
#define DECLARE_uint32(name) HOSTED_DECLARE_FLAG(uint32_t, fLU, name)
#define DECLARE_int64(name) HOSTED_DECLARE_FLAG(int64_t, fLI64, name)
#define DECLARE_uint64(name) HOSTED_DECLARE_FLAG(uint64_t, fLU64, name)
#define DECLARE_double(name) HOSTED_DECLARE_FLAG(double, fLD, name)
#define DECLARE_string(name) HOSTED_DECLARE_FLAG(std::string, fLS, name)

#define DEFINE_bool(name, value, help) \
  HOSTED_DEFINE_FLAG(bool, fLB, name, value)
#define DEFINE_int32(name, value, help) \
  HOSTED_DEFINE_FLAG(int32_t, fLI, name, value)
#define DEFINE_uint32(name, value, help) \
  HOSTED_DEFINE_FLAG(uint32_t, fLU, name, value)
#define DEFINE_int64(name, value, help) \
  HOSTED_DEFINE_FLAG(int64_t, fLI64, name, value)
#define DEFINE_uint64(name, value, help) \
  HOSTED_DEFINE_FLAG(uint64_t, fLU64, name, value)
#define DEFINE_double(name, value, help) \
  HOSTED_DEFINE_FLAG(double, fLD, name, value)
#define DEFINE_string(name, value, help) \
  HOSTED_DEFINE_FLAG(std::string, fLS, name, value)
