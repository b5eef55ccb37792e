// Logical, bitwise and comparison kernels.
#include "funcs/functors.h"
#include "generic/register.h"
#include "paddle/phi/kernels/bitwise_kernel.h"
#include "paddle/phi/kernels/compare_kernel.h"
#include "paddle/phi/kernels/logical_kernel.h"

#define FLUID2PHI_DEFINE_UNARY(Name)                              \
  template <typename T, typename Context>                         \
  void Name##Kernel(const Context& dev_ctx, const DenseTensor& x, \
                    DenseTensor* out) {                           \
    const kernels::BackendEngine engine(dev_ctx);                 \
    engine.Map(kernels::Name<T>(), Allocated(engine, out),        \
               kernels::ViewOf(x));                               \
  }

#define FLUID2PHI_DEFINE_BINARY(Name, Functor, first, second)     \
  template <typename T, typename Context>                         \
  void Name##Kernel(const Context& dev_ctx, const DenseTensor& x, \
                    const DenseTensor& y, DenseTensor* out) {     \
    const kernels::BackendEngine engine(dev_ctx);                 \
    engine.Map(kernels::Functor<T>(), Allocated(engine, out),     \
               kernels::ViewOf(first), kernels::ViewOf(second));  \
  }

namespace phi {

FLUID2PHI_DEFINE_BINARY(LogicalAnd, LogicalAnd, x, y)
FLUID2PHI_DEFINE_BINARY(LogicalOr, LogicalOr, x, y)
FLUID2PHI_DEFINE_BINARY(LogicalXor, LogicalXor, x, y)
FLUID2PHI_DEFINE_UNARY(LogicalNot)

FLUID2PHI_DEFINE_BINARY(BitwiseAnd, BitwiseAnd, x, y)
FLUID2PHI_DEFINE_BINARY(BitwiseOr, BitwiseOr, x, y)
FLUID2PHI_DEFINE_BINARY(BitwiseXor, BitwiseXor, x, y)
FLUID2PHI_DEFINE_UNARY(BitwiseNot)

FLUID2PHI_DEFINE_BINARY(LessThan, Less, x, y)
FLUID2PHI_DEFINE_BINARY(LessEqual, LessEqual, x, y)
FLUID2PHI_DEFINE_BINARY(GreaterThan, Less, y, x)
FLUID2PHI_DEFINE_BINARY(GreaterEqual, LessEqual, y, x)
FLUID2PHI_DEFINE_BINARY(Equal, Equal, x, y)
FLUID2PHI_DEFINE_BINARY(NotEqual, NotEqual, x, y)

}  // namespace phi

#define FLUID2PHI_REGISTER_PREDICATE(name, Name, ...)            \
  FLUID2PHI_KERNEL(name, phi::Name##Kernel, bool, __VA_ARGS__) { \
    kernel->OutputAt(0).SetDataType(phi::DataType::BOOL);        \
  }
#define FLUID2PHI_REGISTER_LOGICAL(name, Name)                                \
  FLUID2PHI_REGISTER_PREDICATE(name, Name, int8_t, int16_t, int32_t, int64_t, \
                               float, double)
#define FLUID2PHI_REGISTER_COMPARISON(name, Name) \
  FLUID2PHI_REGISTER_PREDICATE(name, Name, FLUID2PHI_NUMBER_TYPES)
#define FLUID2PHI_REGISTER_BITWISE(name, Name) \
  FLUID2PHI_KERNEL(name, phi::Name##Kernel, bool, FLUID2PHI_INTEGER_TYPES) {}

FLUID2PHI_REGISTER_LOGICAL(logical_and, LogicalAnd)
FLUID2PHI_REGISTER_LOGICAL(logical_or, LogicalOr)
FLUID2PHI_REGISTER_LOGICAL(logical_xor, LogicalXor)
FLUID2PHI_REGISTER_LOGICAL(logical_not, LogicalNot)

FLUID2PHI_REGISTER_BITWISE(bitwise_and, BitwiseAnd)
FLUID2PHI_REGISTER_BITWISE(bitwise_or, BitwiseOr)
FLUID2PHI_REGISTER_BITWISE(bitwise_xor, BitwiseXor)
FLUID2PHI_REGISTER_BITWISE(bitwise_not, BitwiseNot)

FLUID2PHI_REGISTER_COMPARISON(less_than, LessThan)
FLUID2PHI_REGISTER_COMPARISON(less_equal, LessEqual)
FLUID2PHI_REGISTER_COMPARISON(greater_than, GreaterThan)
FLUID2PHI_REGISTER_COMPARISON(greater_equal, GreaterEqual)
FLUID2PHI_REGISTER_COMPARISON(equal, Equal)
FLUID2PHI_REGISTER_COMPARISON(not_equal, NotEqual)
