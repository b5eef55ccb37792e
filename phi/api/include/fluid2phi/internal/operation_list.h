// The operations of paddle::Tensor that take only tensors.
#pragma once

// clang-format off
#define FLUID2PHI_FOR_EACH_UNARY_OPERATION(X) \
  X(bitwise_not) X(exp) X(logical_not) X(sign)

#define FLUID2PHI_FOR_EACH_BINARY_OPERATION(X)     \
  X(add) X(subtract) X(multiply) X(divide) X(dot)  \
  X(bitwise_and) X(bitwise_or) X(bitwise_xor)      \
  X(logical_and) X(logical_or) X(logical_xor)      \
  X(equal) X(not_equal) X(less_than) X(less_equal) \
  X(greater_than) X(greater_equal)
// clang-format on
