#include "wrapper/zeroed_memory.h"

#include <cstring>
#include <map>
#include <memory>
#include <mutex>

#include "paddle/phi/backends/context_pool.h"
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
  explicit ZeroingAllocator(const phi::Allocator& paddles)
      : paddles_(const_cast<phi::Allocator&>(paddles)) {}

  AllocationPtr Allocate(size_t bytes) override {
    was_reached = true;
    AllocationPtr block = paddles_.Allocate(bytes);
    if (zeroes_memory && bytes > 0) FillWithZeros(*block, bytes);
    return block;
  }
  bool IsAllocThreadSafe() const override {
    return paddles_.IsAllocThreadSafe();
  }

 private:
  phi::Allocator& paddles_;
};

// `current`, if that is ours or passes requests on to ours, as another
// package's may. Else ours around it, which is never freed or taken out again:
// other threads use the same context.
const phi::Allocator* Zeroing(const phi::Allocator& current) {
  static auto& chosen = *new std::map<const void*, const phi::Allocator*>();
  const phi::Allocator*& zeroing = chosen[&current];
  if (zeroing == nullptr) {
    was_reached = false;
    const_cast<phi::Allocator&>(current).Allocate(1);
    zeroing = was_reached ? &current : new ZeroingAllocator(current);
  }
  return zeroing;
}

}  // namespace

ZeroedMemory::ZeroedMemory(const phi::Place& place) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  for (const phi::Place& each : {place, phi::Place(phi::CPUPlace())}) {
    phi::DeviceContext* dev_ctx = phi::DeviceContextPool::Instance().Get(each);
    dev_ctx->SetAllocator(Zeroing(dev_ctx->GetAllocator()));
    dev_ctx->SetHostAllocator(Zeroing(dev_ctx->GetHostAllocator()));
  }
  zeroes_memory = true;
}

ZeroedMemory::~ZeroedMemory() { zeroes_memory = false; }

}  // namespace wrapper
