#include "paddle/fluid/platform/device_context.h"

#include <map>
#include <mutex>

#include "fluid2phi/device.h"
#include "paddle/phi/backends/context_pool.h"

namespace paddle::platform {

DeviceContext::DeviceContext(const Place& place)
    : phi_(phi::DeviceContextPool::Instance().Get(place)) {}

void* CustomDeviceContext::stream() const {
  return fluid2phi::DeviceOf(GetPlace())->Stream(GetPlace().device);
}

DeviceContextPool& DeviceContextPool::Instance() {
  static DeviceContextPool pool;
  return pool;
}

DeviceContext* DeviceContextPool::Get(const Place& place) {
  static CPUDeviceContext cpu;
  if (is_cpu_place(place)) return &cpu;

  static std::mutex mutex;
  static std::map<int, CUDADeviceContext> gpus;
  static std::map<phi::Place, CustomDeviceContext> others;
  const std::lock_guard lock(mutex);
  if (!is_gpu_place(place))
    return &others.try_emplace(place, place).first->second;
  return &gpus.try_emplace(place.device, place.As<CUDAPlace>()).first->second;
}

}  // namespace paddle::platform

paddle::memory::AllocationPtr paddle::memory::Alloc(
    const platform::DeviceContext& dev_ctx, size_t size) {
  return Alloc(dev_ctx.GetPlace(), size);
}

paddle::memory::AllocationPtr paddle::memory::Alloc(
    const phi::DeviceContext& dev_ctx, size_t size) {
  return Alloc(dev_ctx.GetPlace(), size);
}
