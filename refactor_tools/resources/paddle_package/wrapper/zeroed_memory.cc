#include "wrapper/zeroed_memory.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/core/dense_tensor.h"

// Its header needs Eigen.
namespace phi::funcs {
[[gnu::visibility("default")]] void set_constant(const DeviceContext& dev_ctx,
                                                 DenseTensor* tensor,
                                                 float value);
}  // namespace phi::funcs

namespace wrapper {
namespace {

thread_local bool zeroes_memory = false;
thread_local bool was_reached = false;

void FillWithZeros(const phi::Allocation& block, size_t bytes) {
  if (block.place().GetType() != phi::AllocationType::GPU) {
    std::memset(block.ptr(), 0, bytes);
    return;
  }
  phi::DenseTensor view(
      std::make_shared<phi::Allocation>(block.ptr(), bytes, block.place()),
      {phi::DataType::UINT8, common::make_ddim({static_cast<int64_t>(bytes)})});
  phi::funcs::set_constant(
      *phi::DeviceContextPool::Instance().Get(block.place()), &view, 0);
}

class ZeroingAllocator : public phi::Allocator {
 public:
  // `for_kernels` serves a ported kernel, and `paddles` all others.
  ZeroingAllocator(const phi::Allocator& paddles,
                   const phi::Allocator& for_kernels)
      : paddles_(const_cast<phi::Allocator&>(paddles)),
        for_kernels_(const_cast<phi::Allocator&>(for_kernels)) {}

  AllocationPtr Allocate(size_t bytes) override {
    was_reached = true;
    if (!zeroes_memory) return paddles_.Allocate(bytes);
    // Old kernels reject a null pointer, also that of an empty tensor.
    AllocationPtr block = for_kernels_.Allocate(std::max<size_t>(bytes, 1));
    if (bytes > 0) FillWithZeros(*block, bytes);
    return block;
  }
  bool IsAllocThreadSafe() const override {
    return paddles_.IsAllocThreadSafe();
  }

 private:
  phi::Allocator& paddles_;
  phi::Allocator& for_kernels_;
};

// `current`, if that is ours or passes requests on to ours, as another
// package's may. Else ours around it, which is never freed or taken out again:
// other threads use the same context.
const phi::Allocator* Zeroing(const phi::Allocator& current,
                              const phi::Allocator& for_kernels) {
  static auto& chosen = *new std::map<const void*, const phi::Allocator*>();
  const phi::Allocator*& zeroing = chosen[&current];
  if (zeroing == nullptr) {
    was_reached = false;
    const_cast<phi::Allocator&>(current).Allocate(0);
    zeroing =
        was_reached ? &current : new ZeroingAllocator(current, for_kernels);
  }
  return zeroing;
}

}  // namespace

std::shared_ptr<phi::Allocation> AllocateZeros(const phi::Place& place,
                                               size_t bytes) {
  std::shared_ptr<phi::Allocation> block =
      phi::memory_utils::AllocShared(place, std::max<size_t>(bytes, 1));
  if (bytes > 0) FillWithZeros(*block, bytes);
  return block;
}

ZeroedMemory::ZeroedMemory(const phi::Place& place) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  for (const phi::Place& each : {place, phi::Place(phi::CPUPlace())}) {
    phi::DeviceContext* dev_ctx = phi::DeviceContextPool::Instance().Get(each);
    const phi::Allocator& device = dev_ctx->GetAllocator();
    const phi::Allocator& host = dev_ctx->GetHostAllocator();
    dev_ctx->SetAllocator(Zeroing(device, device));
    dev_ctx->SetHostAllocator(Zeroing(host, host));
    dev_ctx->SetZeroAllocator(Zeroing(dev_ctx->GetZeroAllocator(), device));
    dev_ctx->SetHostZeroAllocator(
        Zeroing(dev_ctx->GetHostZeroAllocator(), host));
    if (each == phi::CPUPlace()) break;
  }
  zeroes_memory = true;
}

ZeroedMemory::~ZeroedMemory() { zeroes_memory = false; }

}  // namespace wrapper
