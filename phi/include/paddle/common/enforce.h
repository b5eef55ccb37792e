// Checks that throw EnforceNotMet. The message is built only on failure.
//
//   PADDLE_ENFORCE_EQ(x.dims().size(), 2,
//                     common::errors::InvalidArgument("X must be a matrix."));
#pragma once

#include <cstdio>
#include <exception>
#include <string>
#include <type_traits>

#include "fluid2phi/internal/plain_number.h"
#include "fluid2phi/internal/printable.h"
#include "paddle/common/errors.h"
#include "paddle/common/hostdevice.h"
#include "paddle/common/macros.h"

namespace common::enforce {

struct EnforceNotMet : std::exception {
  EnforceNotMet(const ErrorSummary& error, const char* file, int line);
  const char* what() const noexcept override { return what_.c_str(); }
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
  std::string what_;
};

}  // namespace common::enforce

namespace fluid2phi::internal {

// A failed comparison with its operands, from which the checker learns.
struct ComparisonNotMet : ::common::enforce::EnforceNotMet {
  using EnforceNotMet::EnforceNotMet;
  std::string left, relation, right;
};

// A function, because a CUDA kernel may not contain the word throw.
[[noreturn]] void Throw(const ::common::ErrorSummary& error, const char* file,
                        int line);
[[noreturn]] void ThrowComparison(const ::common::ErrorSummary& error,
                                  const char* expression, Printable left,
                                  const char* relation, Printable right,
                                  const char* file, int line);

// Numbers compare in their common type, with no sign-compare warning.
template <typename Other, typename T>
constexpr decltype(auto) ComparableWith(const T& value) {
  if constexpr (kIsPlainNumber<T> && kIsPlainNumber<Other>) {
    return static_cast<std::common_type_t<T, Other>>(value);
  } else {
    return (value);
  }
}

}  // namespace fluid2phi::internal

#define PADDLE_THROW(...)                                                     \
  ::fluid2phi::internal::Throw(::common::ErrorSummary(__VA_ARGS__), __FILE__, \
                               __LINE__)

#define FLUID2PHI_ENFORCE_RELATION(left, relation, right, ...)             \
  do {                                                                     \
    const auto f2p_left = (left);                                          \
    const auto f2p_right = (right);                                        \
    namespace f2p = ::fluid2phi::internal;                                 \
    if (UNLIKELY(!(f2p::ComparableWith<decltype(f2p_right)>(f2p_left)      \
                       relation f2p::ComparableWith<decltype(f2p_left)>(   \
                           f2p_right)))) {                                 \
      f2p::ThrowComparison(::common::ErrorSummary(__VA_ARGS__),            \
                           #left " " #relation " " #right,                 \
                           f2p::Printable(f2p_left), #relation,            \
                           f2p::Printable(f2p_right), __FILE__, __LINE__); \
    }                                                                      \
  } while (false)

#define PADDLE_ENFORCE_EQ(a, b, ...) \
  FLUID2PHI_ENFORCE_RELATION(a, ==, b, __VA_ARGS__)
#define PADDLE_ENFORCE_NE(a, b, ...) \
  FLUID2PHI_ENFORCE_RELATION(a, !=, b, __VA_ARGS__)
#define PADDLE_ENFORCE_GT(a, b, ...) \
  FLUID2PHI_ENFORCE_RELATION(a, >, b, __VA_ARGS__)
#define PADDLE_ENFORCE_GE(a, b, ...) \
  FLUID2PHI_ENFORCE_RELATION(a, >=, b, __VA_ARGS__)
#define PADDLE_ENFORCE_LT(a, b, ...) \
  FLUID2PHI_ENFORCE_RELATION(a, <, b, __VA_ARGS__)
#define PADDLE_ENFORCE_LE(a, b, ...) \
  FLUID2PHI_ENFORCE_RELATION(a, <=, b, __VA_ARGS__)

#define PADDLE_ENFORCE_NOT_NULL(pointer, ...)                      \
  do {                                                             \
    if (UNLIKELY((pointer) == nullptr)) PADDLE_THROW(__VA_ARGS__); \
  } while (false)

#if defined(__CUDA_ARCH__) && !defined(FLUID2PHI_EMULATED_CUDA)
// Host functions are parsed in this pass too, so the message may be anything.
#define PADDLE_ENFORCE(condition, ...)                                \
  do {                                                                \
    if (!(condition)) {                                               \
      printf("%s:%d: expected %s\n", __FILE__, __LINE__, #condition); \
      asm("trap;");                                                   \
    }                                                                 \
  } while (false)
#else
#define PADDLE_ENFORCE(condition, ...)                     \
  do {                                                     \
    if (UNLIKELY(!(condition))) PADDLE_THROW(__VA_ARGS__); \
  } while (false)
#endif

#if defined(FLUID2PHI_EMULATED_CUDA) && defined(__CUDA_ARCH__)
// One pass compiles the host's code and the kernels, where a check traps.
#undef PADDLE_THROW
#define PADDLE_THROW(...)                                                \
  ::fluid2phi::internal::Throw((::fluid2phi::emulator::TrapIfInKernel(), \
                                ::common::ErrorSummary(__VA_ARGS__)),    \
                               __FILE__, __LINE__)
#endif
