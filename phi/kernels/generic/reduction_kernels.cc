// Sums, and sums of products.
#include "funcs/functors.h"
#include "funcs/matmul.h"
#include "funcs/shapes.h"
#include "generic/register.h"
#include "paddle/phi/kernels/dot_grad_kernel.h"
#include "paddle/phi/kernels/dot_kernel.h"
#include "paddle/phi/kernels/matmul_grad_kernel.h"
#include "paddle/phi/kernels/matmul_kernel.h"
#include "paddle/phi/kernels/reduce_sum_grad_kernel.h"
#include "paddle/phi/kernels/reduce_sum_kernel.h"

namespace phi {
namespace {

using kernels::BackendEngine;
using kernels::View;
using kernels::ViewOf;

// A sum of x, with the summed axes back as size 1.
View WithSummedAxes(const DenseTensor& sum, const DenseTensor& x,
                    const IntArray& axes, bool all) {
  return ViewOf(
      sum, kernels::SummedShape(x.dims(),
                                kernels::SummedAxes(axes, all, x.dims().size()),
                                /*keep_dim=*/true));
}

View WithLastAxisSummed(const DenseTensor& sum, DDim dims) {
  dims.at(dims.size() - 1) = 1;
  return ViewOf(sum, dims);
}

// In the type that InferMeta gave `out`.
void SumAxes(const BackendEngine& engine, const DenseTensor& x,
             const IntArray& axes, bool all, DenseTensor* out) {
  View terms = ViewOf(x);
  DenseTensor converted;
  if (x.dtype() != out->dtype()) {
    terms = Scratch(engine, x.dims(), out->dtype(), &converted);
    engine.Assign(terms, ViewOf(x));
  }
  Allocated(engine, out);
  engine.Sum(PlanReduction(WithSummedAxes(*out, x, axes, all), terms, nullptr));
}

void SumProducts(const BackendEngine& engine, const DenseTensor& x,
                 const DenseTensor& y, DenseTensor* out) {
  const View right = ViewOf(y);
  Allocated(engine, out);
  engine.Sum(
      PlanReduction(WithLastAxisSummed(*out, x.dims()), ViewOf(x), &right));
}

}  // namespace

template <typename T, typename Context>
void SumKernel(const Context& dev_ctx, const DenseTensor& x,
               const IntArray& dims, DataType /*out_dtype*/, bool /*keep_dim*/,
               DenseTensor* out) {
  SumAxes(BackendEngine(dev_ctx), x, dims, /*all=*/false, out);
}

template <typename T, typename Context>
void SumRawKernel(const Context& dev_ctx, const DenseTensor& x,
                  const IntArray& dims, bool /*keep_dim*/, bool reduce_all,
                  DataType /*out_dtype*/, DenseTensor* out) {
  SumAxes(BackendEngine(dev_ctx), x, dims, reduce_all, out);
}

template <typename T, typename Context>
void ReduceSumGradKernel(const Context& dev_ctx, const DenseTensor& x,
                         const DenseTensor& out_grad, const IntArray& dims,
                         bool /*keep_dim*/, bool reduce_all,
                         DenseTensor* x_grad) {
  if (x_grad == nullptr) return;
  const BackendEngine engine(dev_ctx);
  engine.Assign(Allocated(engine, x_grad),
                WithSummedAxes(out_grad, x, dims, reduce_all));
}

template <typename T, typename Context>
void DotKernel(const Context& dev_ctx, const DenseTensor& x,
               const DenseTensor& y, DenseTensor* out) {
  SumProducts(BackendEngine(dev_ctx), x, y, out);
}

template <typename T, typename Context>
void DotGradKernel(const Context& dev_ctx, const DenseTensor& x,
                   const DenseTensor& y, const DenseTensor& dout,
                   DenseTensor* dx, DenseTensor* dy) {
  const BackendEngine engine(dev_ctx);
  const View weights = WithLastAxisSummed(dout, x.dims());
  if (dx != nullptr)
    engine.Map(kernels::Multiply<T>(), Allocated(engine, dx), ViewOf(y),
               weights);
  if (dy != nullptr)
    engine.Map(kernels::Multiply<T>(), Allocated(engine, dy), ViewOf(x),
               weights);
}

template <typename T, typename Context>
void MatmulKernel(const Context& dev_ctx, const DenseTensor& x,
                  const DenseTensor& y, bool transpose_x, bool transpose_y,
                  DenseTensor* out) {
  Matmul(BackendEngine(dev_ctx), x, y, transpose_x, transpose_y, out);
}

template <typename T, typename Context>
void MatmulGradKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, const DenseTensor& dout,
                      bool transpose_x, bool transpose_y, DenseTensor* dx,
                      DenseTensor* dy) {
  MatmulGrad(BackendEngine(dev_ctx), x, y, dout, transpose_x, transpose_y, dx,
             dy);
}

}  // namespace phi

FLUID2PHI_KERNEL(sum, phi::SumKernel, bool, FLUID2PHI_NUMBER_TYPES) {
  kernel->OutputAt(0).SetDataType(phi::DataType::UNDEFINED);
}
FLUID2PHI_KERNEL(sum_raw, phi::SumRawKernel, bool, FLUID2PHI_NUMBER_TYPES) {
  kernel->OutputAt(0).SetDataType(phi::DataType::UNDEFINED);
}
FLUID2PHI_KERNEL(sum_grad, phi::ReduceSumGradKernel, FLUID2PHI_FLOAT_TYPES) {
  kernel->InputAt(0).SetBackend(phi::Backend::ALL_BACKEND);
  kernel->OutputAt(0).SetDataType(phi::DataType::UNDEFINED);
}
FLUID2PHI_KERNEL(dot, phi::DotKernel, FLUID2PHI_NUMBER_TYPES) {}
FLUID2PHI_KERNEL(dot_grad, phi::DotGradKernel, FLUID2PHI_FLOAT_TYPES) {}
FLUID2PHI_KERNEL(matmul, phi::MatmulKernel, FLUID2PHI_NUMBER_TYPES) {}
FLUID2PHI_KERNEL(matmul_grad, phi::MatmulGradKernel, FLUID2PHI_FLOAT_TYPES) {}
