// Kernels that make each element from at most one other.
#include "funcs/functors.h"
#include "generic/register.h"
#include "paddle/phi/kernels/activation_grad_kernel.h"
#include "paddle/phi/kernels/activation_kernel.h"
#include "paddle/phi/kernels/cast_kernel.h"
#include "paddle/phi/kernels/full_kernel.h"
#include "paddle/phi/kernels/scale_kernel.h"
#include "paddle/phi/kernels/sign_kernel.h"

namespace phi {

using kernels::BackendEngine;
using kernels::ViewOf;

template <typename T, typename Context>
void FullKernel(const Context& dev_ctx, const IntArray& shape,
                const Scalar& val, DataType /*dtype*/, DenseTensor* out) {
  const T element = kernels::ScalarAs<T>(val);
  // For no axes, fluid's InferMeta has chosen shape [1].
  if (shape.size() > 0 || out->numel() != 1)
    out->Resize(make_ddim(shape.GetData()));
  dev_ctx.template Alloc<T>(out);
  BackendEngine(dev_ctx).Fill(ViewOf(*out), &element);
}

template <typename T, typename Context>
void CastKernel(const Context& dev_ctx, const DenseTensor& x,
                DataType out_dtype, DenseTensor* out) {
  PADDLE_ENFORCE(
      &x != out || out_dtype == CppTypeToDataType<T>::Type(),
      errors::InvalidArgument("cast cannot write to its own input."));
  dev_ctx.Alloc(out, out_dtype);
  if (&x != out) BackendEngine(dev_ctx).Assign(ViewOf(*out), ViewOf(x));
}

template <typename T, typename Context>
void ScaleKernel(const Context& dev_ctx, const DenseTensor& x,
                 const Scalar& scale, const Scalar& bias, bool bias_after_scale,
                 DenseTensor* out) {
  using Factor = std::conditional_t<std::is_integral_v<T>, int64_t, double>;
  using Wide = kernels::Computed<T>;
  const BackendEngine engine(dev_ctx);
  const kernels::Scale<T> function{{},
                                   static_cast<Wide>(scale.to<Factor>()),
                                   static_cast<Wide>(bias.to<Factor>()),
                                   bias_after_scale};
  engine.Map(function, Allocated(engine, out), ViewOf(x));
}

template <typename T, typename Context>
void SignKernel(const Context& dev_ctx, const DenseTensor& x,
                DenseTensor* out) {
  const BackendEngine engine(dev_ctx);
  engine.Map(kernels::Sign<T>(), Allocated(engine, out), ViewOf(x));
}

template <typename T, typename Context>
void ExpKernel(const Context& dev_ctx, const DenseTensor& x, DenseTensor* out) {
  const BackendEngine engine(dev_ctx);
  engine.Map(kernels::Exp<T>(), Allocated(engine, out), ViewOf(x));
}

template <typename T, typename Context>
void ExpGradKernel(const Context& dev_ctx, const DenseTensor& out,
                   const DenseTensor& dout, DenseTensor* dx) {
  if (dx == nullptr) return;
  const BackendEngine engine(dev_ctx);
  engine.Map(kernels::Multiply<T>(), Allocated(engine, dx), ViewOf(out),
             ViewOf(dout, out.dims()));
}

}  // namespace phi

namespace fluid2phi::kernels {

template <typename T, typename Context>
void ScaleSelectedRowsKernel(const Context& dev_ctx, const phi::SelectedRows& x,
                             const phi::Scalar& scale, const phi::Scalar& bias,
                             bool bias_after_scale, phi::SelectedRows* out) {
  phi::ScaleKernel<T>(dev_ctx, x.value(), scale, bias, bias_after_scale,
                      out->mutable_value());
}

}  // namespace fluid2phi::kernels

FLUID2PHI_KERNEL(full, phi::FullKernel, FLUID2PHI_ALL_TYPES) {}
FLUID2PHI_KERNEL(cast, phi::CastKernel, FLUID2PHI_ALL_TYPES) {
  kernel->OutputAt(0).SetDataType(phi::DataType::UNDEFINED);
}
FLUID2PHI_KERNEL(scale, phi::ScaleKernel, FLUID2PHI_NUMBER_TYPES) {}
FLUID2PHI_KERNEL(scale_sr, fluid2phi::kernels::ScaleSelectedRowsKernel,
                 FLUID2PHI_NUMBER_TYPES) {}
FLUID2PHI_KERNEL(sign, phi::SignKernel, FLUID2PHI_NUMBER_TYPES) {}
FLUID2PHI_KERNEL(exp, phi::ExpKernel, FLUID2PHI_FLOAT_TYPES) {}
FLUID2PHI_KERNEL(exp_grad, phi::ExpGradKernel, FLUID2PHI_FLOAT_TYPES) {}
