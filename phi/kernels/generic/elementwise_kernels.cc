// Arithmetic on two tensors that broadcast, and its gradients.
#include "funcs/functors.h"
#include "funcs/shapes.h"
#include "generic/register.h"
#include "paddle/phi/kernels/elementwise_add_grad_kernel.h"
#include "paddle/phi/kernels/elementwise_add_kernel.h"
#include "paddle/phi/kernels/elementwise_divide_grad_kernel.h"
#include "paddle/phi/kernels/elementwise_divide_kernel.h"
#include "paddle/phi/kernels/elementwise_multiply_grad_kernel.h"
#include "paddle/phi/kernels/elementwise_multiply_kernel.h"
#include "paddle/phi/kernels/elementwise_subtract_grad_kernel.h"
#include "paddle/phi/kernels/elementwise_subtract_kernel.h"

namespace phi {
namespace {

using kernels::BackendEngine;
using kernels::View;
using kernels::ViewOf;

View Beside(const DenseTensor& other, int axis, const DenseTensor& tensor) {
  return ViewOf(tensor, kernels::StartingAt(axis, tensor.dims(), other.dims()));
}

// Throws unless it has as many elements as the result had.
View OutputGradient(const DenseTensor& x, const DenseTensor& y, int axis,
                    const DenseTensor& dout) {
  return ViewOf(dout, kernels::BroadcastShapes(
                          kernels::StartingAt(axis, x.dims(), y.dims()),
                          kernels::StartingAt(axis, y.dims(), x.dims())));
}

// Allocates `grad`, and sums `terms`, times `factor` if given, over the axes on
// which its input was broadcast.
View SumInto(const BackendEngine& engine, const View& terms, const View* factor,
             const DenseTensor& other, int axis, DenseTensor* grad) {
  grad->set_type(terms.dtype);
  Allocated(engine, grad);
  const View target = Beside(other, axis, *grad);
  engine.Sum(PlanReduction(target, terms, factor));
  return target;
}

}  // namespace

#define FLUID2PHI_DEFINE_ELEMENTWISE(Name)                                     \
  template <typename T, typename Context>                                      \
  void Name##RawKernel(const Context& dev_ctx, const DenseTensor& x,           \
                       const DenseTensor& y, int axis, DenseTensor* out) {     \
    const BackendEngine engine(dev_ctx);                                       \
    engine.Map(kernels::Name<T>(), Allocated(engine, out), Beside(y, axis, x), \
               Beside(x, axis, y));                                            \
  }                                                                            \
  template <typename T, typename Context>                                      \
  void Name##Kernel(const Context& dev_ctx, const DenseTensor& x,              \
                    const DenseTensor& y, DenseTensor* out) {                  \
    Name##RawKernel<T>(dev_ctx, x, y, -1, out);                                \
  }

FLUID2PHI_DEFINE_ELEMENTWISE(Add)
FLUID2PHI_DEFINE_ELEMENTWISE(Subtract)
FLUID2PHI_DEFINE_ELEMENTWISE(Multiply)
FLUID2PHI_DEFINE_ELEMENTWISE(Divide)

// Each computes dy first, because dx may have the memory of dout.
template <typename T, typename Context>
void AddGradKernel(const Context& dev_ctx, const DenseTensor& x,
                   const DenseTensor& y, const DenseTensor& dout, int axis,
                   DenseTensor* dx, DenseTensor* dy) {
  const BackendEngine engine(dev_ctx);
  const View terms = OutputGradient(x, y, axis, dout);
  if (dy != nullptr) SumInto(engine, terms, nullptr, x, axis, dy);
  if (dx != nullptr) SumInto(engine, terms, nullptr, y, axis, dx);
}

template <typename T, typename Context>
void SubtractGradKernel(const Context& dev_ctx, const DenseTensor& x,
                        const DenseTensor& y, const DenseTensor& dout, int axis,
                        DenseTensor* dx, DenseTensor* dy) {
  AddGradKernel<T>(dev_ctx, x, y, dout, axis, dx, dy);
  if (dy != nullptr)
    BackendEngine(dev_ctx).Map(kernels::Negate<T>(), ViewOf(*dy), ViewOf(*dy));
}

template <typename T, typename Context>
void MultiplyGradKernel(const Context& dev_ctx, const DenseTensor& x,
                        const DenseTensor& y, const DenseTensor& dout, int axis,
                        DenseTensor* dx, DenseTensor* dy) {
  const BackendEngine engine(dev_ctx);
  const View left = Beside(y, axis, x);
  const View right = Beside(x, axis, y);
  const View terms = OutputGradient(x, y, axis, dout);
  if (dy != nullptr) SumInto(engine, terms, &left, x, axis, dy);
  if (dx != nullptr) SumInto(engine, terms, &right, y, axis, dx);
}

template <typename T, typename Context>
void DivideGradKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, const DenseTensor& out,
                      const DenseTensor& dout, int axis, DenseTensor* dx,
                      DenseTensor* dy) {
  const BackendEngine engine(dev_ctx);
  DenseTensor storage;
  const View terms = OutputGradient(x, y, axis, dout);
  const View scaled = Scratch(engine, terms.shape(), terms.dtype, &storage);
  engine.Map(kernels::Divide<T>(), scaled, terms, Beside(x, axis, y));
  if (dy != nullptr) {
    const View quotient = ViewOf(out, terms.shape());
    const View sum = SumInto(engine, scaled, &quotient, x, axis, dy);
    engine.Map(kernels::Negate<T>(), sum, sum);
  }
  if (dx != nullptr) SumInto(engine, scaled, nullptr, y, axis, dx);
}

}  // namespace phi

#define FLUID2PHI_REGISTER_ELEMENTWISE(name, Name)                             \
  FLUID2PHI_KERNEL(name, phi::Name##Kernel, FLUID2PHI_NUMBER_TYPES) {}         \
  FLUID2PHI_KERNEL(name##_raw, phi::Name##RawKernel, FLUID2PHI_NUMBER_TYPES) { \
  }                                                                            \
  FLUID2PHI_KERNEL(name##_grad, phi::Name##GradKernel, FLUID2PHI_FLOAT_TYPES) {}

FLUID2PHI_REGISTER_ELEMENTWISE(add, Add)
FLUID2PHI_REGISTER_ELEMENTWISE(subtract, Subtract)
FLUID2PHI_REGISTER_ELEMENTWISE(multiply, Multiply)
FLUID2PHI_REGISTER_ELEMENTWISE(divide, Divide)
