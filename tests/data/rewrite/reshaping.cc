#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/platform/gpu_launch_config.h"
#include "paddle/pten/infermeta.h"

namespace paddle {
namespace operators {

template <typename Context, typename T>
void Found(const framework::ExecutionContext& ctx, framework::Tensor* out, int64_t n) {
  auto& device = ctx.template device_context<Context>();
  out->mutable_data<T>(ctx.GetPlace());  // becomes: device.template Alloc<T>(out);
  T* first = out->mutable_data<T>({n, 2}, ctx.GetPlace());  // becomes: out->Resize({n, 2}); T* first = device.template Alloc<T>(out);
  if (n > 1) first = out->mutable_data<T>({n}, device.GetPlace());  // becomes: if (n > 1) first = device.template Alloc<T>(&out->Resize({n}));
  framework::Tensor scratch;
  *scratch.mutable_data<T>({1}, platform::CPUPlace()) = *first;  // becomes: *device.template HostAlloc<T>(&scratch.Resize({1})) = *first;
  framework::TensorCopy(scratch, ctx.GetPlace(), device, out);  // becomes: phi::Copy(device, scratch, ctx.GetPlace(), false, out);
  framework::TensorCopySync(*out, platform::CPUPlace(), &scratch);  // becomes: phi::Copy(*phi::DeviceContextPool::Instance().Get((*out).place()), *out, phi::CPUPlace(), true, &scratch);
}
void Use(const framework::ExecutionContext& ctx) { Found<platform::CPUDeviceContext, float>(ctx, nullptr, 1); }

void Introduced(const framework::ExecutionContext& ctx, framework::Tensor* out) {  // becomes: { const phi::DeviceContext& dev_ctx = ctx.device_context();
  out->mutable_data<int>(ctx.GetPlace());  // becomes: dev_ctx.Alloc<int>(out);
  framework::TensorCopy(*out, /* to */ ctx.GetPlace(), out);  // becomes: phi::Copy(dev_ctx, *out, /* to */ ctx.GetPlace(), false, out);
}

void NameTaken(const framework::ExecutionContext& ctx, framework::Tensor* out, int dev_ctx) {
  out->mutable_data<int>(ctx.GetPlace(), dev_ctx);  // becomes: ctx.device_context().Alloc<int>(out, dev_ctx);
}

void NoContext(const framework::Tensor& x, framework::Tensor* out) {
  out->mutable_data(x.place(), x.type());  // becomes: phi::DeviceContextPool::Instance().Get(x.place())->Alloc(out, x.dtype());
  framework::TensorCopySync(x, x.place(), out);  // stays: no-context
}

void ToHost(const framework::Tensor* x, framework::Tensor* out) {
  TensorCopySync(*x, platform::CPUPlace(), out);  // becomes: phi::Copy(*phi::DeviceContextPool::Instance().Get((*x).place()), *x, phi::CPUPlace(), true, out);
  TensorCopySync(*out, x->place(), out);  // becomes: framework::TensorCopySync(*out, x->place(), out);
}

unsigned OnTheGpu(const platform::CUDADeviceContext& gpu) {  // becomes: OnTheGpu(const phi::GPUContext& gpu)
  memory::Alloc(gpu, 8);  // becomes: phi::memory_utils::Alloc(gpu.GetPlace(), 8);
#ifdef PADDLE_WITH_CUDA
  GetGpuLaunchConfig1D(gpu, 8);  // becomes: platform::GetGpuLaunchConfig1D(gpu, 8);
  return gpu.GetCUDAMaxGridDimSize().y;  // becomes: gpu.GetCUDAMaxGridDimSize()[1];
#endif
  return 0;
}

int Tests(const framework::Tensor& x) {
  if (!platform::is_gpu_place(x.place())) return 0;  // becomes: if (x.place().GetType() != phi::AllocationType::GPU) return 0;
  return 1 + platform::is_xpu_place(x.place());  // becomes: return 1 + (x.place().GetType() == phi::AllocationType::XPU);
}

bool IsIndex(const framework::Tensor& x) {
  const auto type = x.type();  // becomes: const auto type = x.dtype();
  return type == framework::proto::VarType::INT32;  // becomes: type == phi::DataType::INT32;
}

framework::Tensor AsMatrix(const framework::Tensor& x) { return framework::ReshapeToMatrix(x, 1); }  // becomes: phi::DenseTensor AsMatrix(const phi::DenseTensor& x) { return phi::ReshapeToMatrix(x, 1); }

phi::DenseTensorMeta RowsInferMeta(const phi::DenseTensorMeta& x, int axis) {  // becomes: void RowsInferMeta(const phi::MetaTensor& x, int axis, phi::MetaTensor* out) {
  if (axis < 0) return x;  // becomes: if (axis < 0) return out->share_meta(x);
  return {x.dtype, {x.dims[axis]}};  // becomes: fluid2phi::SetMeta({x.dtype(), {x.dims()[axis]}}, out);
}

int64_t Callers(const phi::DenseTensor& x) {
  const auto rows = RowsInferMeta(x.meta(), 0);  // becomes: fluid2phi::InferMetaByValue(RowsInferMeta, x.meta(), 0);
  return pten::DotInferMeta(rows, rows).dims[0];  // becomes: fluid2phi::InferMetaByValue(phi::DotInferMeta, rows, rows).dims[0];
}

}  // namespace operators
}  // namespace paddle
