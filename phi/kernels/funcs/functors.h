// What the elementwise kernels do to one element.
#pragma once

#include "funcs/elements.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::kernels {

template <typename From, typename To = From>
struct Functor {
  using In = From;
  using Out = To;
};

#define FLUID2PHI_BINARY_FUNCTOR(Name, Result, expression) \
  template <typename T>                                    \
  struct Name : Functor<T, Result> {                       \
    using Wide = Computed<T>;                              \
    HOSTDEVICE Result operator()(T a, T b) const {         \
      return static_cast<Result>(expression);              \
    }                                                      \
  }

FLUID2PHI_BINARY_FUNCTOR(Add, T, Wide(a) + Wide(b));
FLUID2PHI_BINARY_FUNCTOR(Subtract, T, Wide(a) - Wide(b));
FLUID2PHI_BINARY_FUNCTOR(Multiply, T, Wide(a) * Wide(b));
FLUID2PHI_BINARY_FUNCTOR(BitwiseAnd, T, (a) & (b));
FLUID2PHI_BINARY_FUNCTOR(BitwiseOr, T, a | b);
FLUID2PHI_BINARY_FUNCTOR(BitwiseXor, T, a ^ b);
FLUID2PHI_BINARY_FUNCTOR(Less, bool, a < b);
FLUID2PHI_BINARY_FUNCTOR(LessEqual, bool, a <= b);
FLUID2PHI_BINARY_FUNCTOR(Equal, bool, a == b);
FLUID2PHI_BINARY_FUNCTOR(NotEqual, bool, a != b);
// Not && and ||, whose branches would keep the loop from being vectorised.
FLUID2PHI_BINARY_FUNCTOR(LogicalAnd, bool, int{a != 0} & int{b != 0});
FLUID2PHI_BINARY_FUNCTOR(LogicalOr, bool, int{a != 0} | int{b != 0});
FLUID2PHI_BINARY_FUNCTOR(LogicalXor, bool, (a != 0) != (b != 0));

#undef FLUID2PHI_BINARY_FUNCTOR

// Integers are rounded toward zero.
template <typename T>
struct Divide : Functor<T> {
  HOSTDEVICE T operator()(T a, T b) const {
    if constexpr (std::is_integral_v<T>) {
      PADDLE_ENFORCE(
          b != 0, common::errors::InvalidArgument("Integer division by zero."));
    }
    if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      // The lowest value divided by -1 would trap.
      if (b == -1) return Subtract<T>()(0, a);
    }
    return a / b;
  }
};

template <typename T>
struct LogicalNot : Functor<T, bool> {
  HOSTDEVICE bool operator()(T a) const { return a == 0; }
};

template <typename T>
struct BitwiseNot : Functor<T> {
  HOSTDEVICE T operator()(T a) const {
    if constexpr (std::is_same_v<T, bool>) {
      return !a;
    } else {
      return ~a;
    }
  }
};

template <typename T>
struct Negate : Functor<T> {
  HOSTDEVICE T operator()(T a) const { return static_cast<T>(-Computed<T>(a)); }
};

template <typename T>
struct Exp : Functor<T> {
  HOSTDEVICE T operator()(T a) const {
    return static_cast<T>(exp(Computed<T>(a)));
  }
};

// NaN stays NaN.
template <typename T>
struct Sign : Functor<T> {
  HOSTDEVICE T operator()(T a) const {
    const T zero(0);
    if (a > zero) return T(1);
    if (a == zero) return zero;
    return a <= zero ? T(-1) : a;
  }
};

template <typename T>
struct Scale : Functor<T> {
  HOSTDEVICE T operator()(T a) const {
    const auto value = Convert<Computed<T>>(a);
    return static_cast<T>(bias_after_scale ? value * scale + bias
                                           : (value + bias) * scale);
  }

  Computed<T> scale, bias;
  bool bias_after_scale;
};

}  // namespace fluid2phi::kernels
