// Kernels that rearrange elements and compute nothing.
#include "funcs/concat.h"
#include "generic/register.h"
#include "paddle/phi/kernels/concat_grad_kernel.h"
#include "paddle/phi/kernels/concat_kernel.h"
#include "paddle/phi/kernels/flatten_grad_kernel.h"
#include "paddle/phi/kernels/flatten_kernel.h"
#include "paddle/phi/kernels/reshape_grad_kernel.h"
#include "paddle/phi/kernels/reshape_kernel.h"

namespace phi {
namespace {

using kernels::BackendEngine;

// InferMeta has given `out` its shape.
void CopyElements(const BackendEngine& engine, const DenseTensor& x,
                  DenseTensor* out) {
  if (out == nullptr) return;
  const kernels::View source = kernels::ViewOf(x, out->dims());
  const kernels::View target = Allocated(engine, out);
  if (target.data != source.data) engine.Assign(target, source);
}

}  // namespace

template <typename T, typename Context>
void ReshapeKernel(const Context& dev_ctx, const DenseTensor& x,
                   const IntArray& /*shape*/, DenseTensor* out) {
  CopyElements(BackendEngine(dev_ctx), x, out);
}

template <typename T, typename Context>
void ReshapeWithXShapeKernel(const Context& dev_ctx, const DenseTensor& x,
                             const IntArray& /*shape*/, DenseTensor* out,
                             DenseTensor* /*xshape*/) {
  CopyElements(BackendEngine(dev_ctx), x, out);
}

template <typename T, typename Context>
void ReshapeGradKernel(const Context& dev_ctx, const DenseTensor& /*x*/,
                       const DenseTensor& out_grad, DenseTensor* x_grad) {
  CopyElements(BackendEngine(dev_ctx), out_grad, x_grad);
}

template <typename T, typename Context>
void FlattenKernel(const Context& dev_ctx, const DenseTensor& x,
                   int /*start_axis*/, int /*stop_axis*/, DenseTensor* out) {
  CopyElements(BackendEngine(dev_ctx), x, out);
}

template <typename T, typename Context>
void FlattenWithXShapeKernel(const Context& dev_ctx, const DenseTensor& x,
                             int /*start_axis*/, int /*stop_axis*/,
                             DenseTensor* out, DenseTensor* /*xshape*/) {
  CopyElements(BackendEngine(dev_ctx), x, out);
}

template <typename T, typename Context>
void FlattenGradKernel(const Context& dev_ctx, const DenseTensor& /*x*/,
                       const DenseTensor& out_grad, DenseTensor* x_grad) {
  CopyElements(BackendEngine(dev_ctx), out_grad, x_grad);
}

template <typename T, typename Context>
void ConcatKernel(const Context& dev_ctx,
                  const std::vector<const DenseTensor*>& x, const Scalar& axis,
                  DenseTensor* out) {
  Concat(BackendEngine(dev_ctx), x, axis.to<int64_t>(), out);
}

template <typename T, typename Context>
void ConcatGradKernel(const Context& dev_ctx,
                      const std::vector<const DenseTensor*>& x,
                      const DenseTensor& out_grad, const Scalar& axis,
                      std::vector<DenseTensor*> x_grad) {
  ConcatGrad(BackendEngine(dev_ctx), x, out_grad, axis.to<int64_t>(), x_grad);
}

}  // namespace phi

FLUID2PHI_KERNEL(reshape, phi::ReshapeKernel, FLUID2PHI_ALL_TYPES) {}
FLUID2PHI_KERNEL(reshape_with_xshape, phi::ReshapeWithXShapeKernel,
                 FLUID2PHI_ALL_TYPES) {}
FLUID2PHI_KERNEL(flatten, phi::FlattenKernel, FLUID2PHI_ALL_TYPES) {}
FLUID2PHI_KERNEL(flatten_with_xshape, phi::FlattenWithXShapeKernel,
                 FLUID2PHI_ALL_TYPES) {}
FLUID2PHI_KERNEL(concat, phi::ConcatKernel, FLUID2PHI_ALL_TYPES) {}

// Of x they read the shape alone, so it stays where it is.
#define FLUID2PHI_REGISTER_SHAPE_GRAD(name, Name)                        \
  FLUID2PHI_KERNEL(name, phi::Name##GradKernel, FLUID2PHI_FLOAT_TYPES) { \
    kernel->InputAt(0).SetBackend(phi::Backend::ALL_BACKEND);            \
  }

FLUID2PHI_REGISTER_SHAPE_GRAD(reshape_grad, Reshape)
FLUID2PHI_REGISTER_SHAPE_GRAD(flatten_grad, Flatten)
FLUID2PHI_REGISTER_SHAPE_GRAD(concat_grad, Concat)
