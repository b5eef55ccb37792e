#include <algorithm>

#include "paddle/phi/backends/context_pool.h"
#include "planted.h"

namespace hazards {

void BlendInferMeta(const MetaTensor& x, const MetaTensor& y, MetaTensor* out) {
  if (Planted("AnotherErrorClass")) PADDLE_ENFORCE_EQ(x.dims(), y.dims(), common::errors::OutOfRange("Shapes differ."));
  PADDLE_ENFORCE_EQ(x.dims(), y.dims(), common::errors::InvalidArgument("Shapes differ."));
  out->set_dims(x.dims());
  if (!Planted("DtypeNeverInferred")) out->set_dtype(x.dtype());
}

template <typename T, typename Context>
void BlendKernel(const Context& dev_ctx, const DenseTensor& x, const DenseTensor& y, DenseTensor* out) {
  static const int64_t first_size = x.numel();
  const int64_t size = Planted("KeepsState") ? std::min(first_size, x.numel()) : x.numel();
  const T* xs = x.data<T>();
  const T* ys = y.data<T>();
  T* values = dev_ctx.template Alloc<T>(out);
  if (Planted("UnsafeInPlace")) std::fill_n(values, size, T(0));
  const bool widened = Planted("ComputationWidened") && sizeof(T) == 2;
  for (int64_t i = 0; i < size; ++i)
    values[i] = widened ? T(static_cast<float>(xs[i]) * static_cast<float>(ys[i]) + static_cast<float>(xs[i])) : xs[i] * ys[i] + xs[i];
  if (Planted("ChangesItsInput")) std::fill_n(const_cast<T*>(ys), size, T(0));
  if (Planted("WrongOnlyWhenLarge") && size > 5000) values[0] = T(7);
  if (Planted("ResetsAUsedOutput")) out->set_lod({});
}

// Computes the same, so only the record of which kernel ran can tell.
template <typename T, typename Context>
void BlendTwinKernel(const Context& dev_ctx, const DenseTensor& x, const DenseTensor& y, DenseTensor* out) {
  BlendKernel<T>(dev_ctx, x, y, out);
}

void BlendGradInferMeta(const MetaTensor& x, const MetaTensor&, const MetaTensor&, MetaTensor* dx, MetaTensor* dy) {
  for (MetaTensor* gradient : {dx, dy}) {
    if (gradient == nullptr) continue;
    gradient->set_dims(x.dims());
    gradient->set_dtype(x.dtype());
  }
}

template <typename T, typename Context>
void BlendGradKernel(const Context& dev_ctx, const DenseTensor& x, const DenseTensor& y, const DenseTensor& grad, DenseTensor* dx, DenseTensor* dy) {
  if (dx != nullptr) {
    T* values = dev_ctx.template Alloc<T>(dx);
    for (int64_t i = 0; i < x.numel(); ++i) values[i] = grad.data<T>()[i] * (y.data<T>()[i] + 1);
  }
  if (dy != nullptr || Planted("AbsentGradientDereferenced")) {
    T* values = dev_ctx.template Alloc<T>(dy);
    for (int64_t i = 0; i < x.numel(); ++i) values[i] = grad.data<T>()[i] * x.data<T>()[i];
  }
}

void IsZeroInferMeta(const MetaTensor& x, MetaTensor* out) {
  out->set_dims(x.dims());
  out->set_dtype(Planted("DtypeCopiedFromInput") ? x.dtype() : phi::DataType::BOOL);
}

template <typename T, typename Context>
void IsZeroKernel(const Context& dev_ctx, const DenseTensor& x, DenseTensor* out) {
  bool* values = dev_ctx.template Alloc<bool>(out);
  for (int64_t i = 0; i < x.numel(); ++i) values[i] = x.data<T>()[i] == 0;
}

void AdvanceInferMeta(const MetaTensor& param, const MetaTensor&, MetaTensor* param_out, MetaTensor* next) {
  param_out->set_dims(param.dims());
  param_out->set_dtype(param.dtype());
  next->set_dims({1});
  next->set_dtype(phi::DataType::INT64);
}

template <typename Context>
void CopyToHost(const Context& dev_ctx, const DenseTensor& from, DenseTensor* to) {
  const phi::Place place = from.place();
  if (Planted("CopyOntoItself")) dev_ctx.HostAlloc(to, from.dtype());
  if (Planted("CopyWithCpuContext")) return phi::Copy(dev_ctx, from, phi::CPUPlace(), /*blocking=*/true, to);
  phi::Copy(*phi::DeviceContextPool::Instance().Get(place), from, phi::CPUPlace(), /*blocking=*/true, to);
}

template <typename T, typename Context>
void AdvanceKernel(const Context& dev_ctx, const DenseTensor& param, const DenseTensor& count, DenseTensor* param_out, DenseTensor* next) {
  DenseTensor on_host = count;
  const bool on_gpu = Planted("OnlyGpuZero") ? count.place() == phi::GPUPlace(0) : count.place().GetType() == phi::AllocationType::GPU;
  if (on_gpu) CopyToHost(dev_ctx, on_host, &on_host);
  const int64_t steps = on_host.data<int64_t>()[0];
  T* out = dev_ctx.template Alloc<T>(param_out);
  for (int64_t i = 0; i < param.numel(); ++i) out[i] = param.data<T>()[i] * steps;
  DenseTensor after;
  after.Resize({1});
  *dev_ctx.template HostAlloc<int64_t>(&after) = steps + 1;
  const phi::LoD lod = next->lod();
  phi::Copy(*phi::DeviceContextPool::Instance().Get(count.place()), after, count.place(), /*blocking=*/true, next);
  next->set_lod(lod);
}

phi::KernelSignature BlendMapping(const phi::ArgumentMappingContext& ctx) {
  return {Planted("MappingNamesAnotherKernel") && !ctx.IsForInferShape() ? "blend_twin" : "blend", {"X", "Y"}, {}, {"Out"}};
}

phi::KernelSignature BlendGradMapping(const phi::ArgumentMappingContext&) {
  return {"blend_grad", {"X", "Y", "Out@GRAD"}, {}, {"X@GRAD", "Y@GRAD"}};
}

phi::KernelSignature IsZeroMapping(const phi::ArgumentMappingContext&) { return {"is_zero", {"X"}, {}, {"Out"}}; }

phi::KernelSignature AdvanceMapping(const phi::ArgumentMappingContext&) { return {"advance", {"Param", "Count"}, {}, {"ParamOut", "Next"}}; }

}  // namespace hazards

PD_REGISTER_KERNEL(blend, CPU, ALL_LAYOUT, hazards::BlendKernel, float, double, phi::dtype::float16) {}
PD_REGISTER_KERNEL(blend_twin, CPU, ALL_LAYOUT, hazards::BlendTwinKernel, float, double, phi::dtype::float16) {}
PD_REGISTER_KERNEL(blend_grad, CPU, ALL_LAYOUT, hazards::BlendGradKernel, float) {}
PD_REGISTER_KERNEL(is_zero, CPU, ALL_LAYOUT, hazards::IsZeroKernel, float) {
  if (!hazards::Planted("OutputDeclaredAsFloat")) kernel->OutputAt(0).SetDataType(phi::DataType::BOOL);
}
PD_REGISTER_KERNEL(advance, CPU, ALL_LAYOUT, hazards::AdvanceKernel, float) {
  kernel->InputAt(1).SetDataType(phi::DataType::INT64);
  kernel->OutputAt(1).SetDataType(phi::DataType::INT64);
  if (!hazards::Planted("ExemptInputMoved")) kernel->InputAt(1).SetBackend(phi::Backend::ALL_BACKEND);
}
PD_REGISTER_INFER_META_FN(blend, hazards::BlendInferMeta);
PD_REGISTER_INFER_META_FN(blend_grad, hazards::BlendGradInferMeta);
PD_REGISTER_INFER_META_FN(is_zero, hazards::IsZeroInferMeta);
PD_REGISTER_INFER_META_FN(advance, hazards::AdvanceInferMeta);
PD_REGISTER_ARG_MAPPING_FN(blend, hazards::BlendMapping);
PD_REGISTER_ARG_MAPPING_FN(blend_grad, hazards::BlendGradMapping);
PD_REGISTER_ARG_MAPPING_FN(is_zero, hazards::IsZeroMapping);
PD_REGISTER_ARG_MAPPING_FN(advance, hazards::AdvanceMapping);
