// The phi sides of the operators in data/runtime/fluid_operators.cc.
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/kernel_registry.h"

namespace test_kernels {

template <typename T, typename Context>
void AffineKernel(const Context& dev_ctx, const phi::DenseTensor& x,
                  const paddle::optional<phi::DenseTensor>& bias,
                  const phi::Scalar& factor, phi::DenseTensor* out) {
  T* values = dev_ctx.template Alloc<T>(out);
  for (int64_t i = 0; i < x.numel(); ++i)
    values[i] =
        x.data<T>()[i] * factor.to<T>() + (bias ? bias->data<T>()[i] : 0);
}

void AffineInferMeta(const phi::MetaTensor& x, phi::MetaTensor* out) {
  out->share_meta(x);
}

phi::KernelSignature AffineMapping(const phi::ArgumentMappingContext& ctx) {
  if (ctx.IsForInferShape()) return {"scale_shift", {"X"}, {}, {"Out"}};
  return {"scale_shift",
          {"X", "Bias"},
          {ctx.HasInput("FactorTensor") ? "FactorTensor" : "factor"},
          {"Out"}};
}

template <typename T, typename Context>
void AliasEachKernel(const Context& /*dev_ctx*/,
                     const std::vector<const phi::DenseTensor*>& x,
                     std::vector<phi::DenseTensor*> out) {
  for (size_t i = 0; i < x.size(); ++i) {
    if (out[i] != nullptr) out[i]->ShareDataWith(*x[i]);
  }
}

phi::KernelSignature AliasEachMapping(
    const phi::ArgumentMappingContext& /*ctx*/) {
  return {"alias_each", {"X"}, {}, {"Out"}};
}

}  // namespace test_kernels

// Not for double, which is left to the fluid kernel.
PD_REGISTER_KERNEL(scale_shift, CPU, ALL_LAYOUT, test_kernels::AffineKernel,
                   float) {}
PD_REGISTER_INFER_META_FN(scale_shift, test_kernels::AffineInferMeta);
PD_REGISTER_ARG_MAPPING_FN(affine, test_kernels::AffineMapping);

PD_REGISTER_KERNEL(alias_each, CPU, ALL_LAYOUT, test_kernels::AliasEachKernel,
                   float, phi::dtype::complex<float>) {}
PD_REGISTER_KERNEL(alias_each, GPU, ALL_LAYOUT, test_kernels::AliasEachKernel,
                   float, double) {
  if (kernel_key.dtype() == phi::DataType::FLOAT64)
    kernel->InputAt(0).SetBackend(phi::Backend::ALL_BACKEND);
}
PD_REGISTER_ARG_MAPPING_FN(alias_each, test_kernels::AliasEachMapping);
