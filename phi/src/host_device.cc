#include "host_device.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <mutex>

#include "paddle/common/enforce.h"

namespace fluid2phi {
namespace {

constexpr size_t kCacheLine = 64;
constexpr size_t kHugePage = size_t{2} << 20;

// Faulting in fresh pages costs more than most kernels do, so the last few
// large blocks are used again. Under AddressSanitizer that would hide uses
// after free.
#ifdef __SANITIZE_ADDRESS__
constexpr size_t kMostSpareBytes = 0;
#else
constexpr size_t kMostSpareBytes = size_t{512} << 20;
#endif
constexpr size_t kMostSpareBlocks = 8;
constexpr size_t kSmallestSpare = size_t{64} << 10;

// malloc is several times faster than memalign. The byte before the block says
// how far it was moved.
void* AllocateSmall(size_t size) {
  auto* start = static_cast<unsigned char*>(std::malloc(size + kCacheLine));
  if (start == nullptr) return nullptr;
  const size_t shift =
      kCacheLine - reinterpret_cast<uintptr_t>(start) % kCacheLine;
  start[shift - 1] = shift;
  return start + shift;
}

void FreeSmall(void* data) {
  auto* block = static_cast<unsigned char*>(data);
  std::free(block - block[-1]);
}

void* AllocateLarge(size_t size) {
  const bool huge = size >= 2 * kHugePage;
  void* data = nullptr;
  if (posix_memalign(&data, huge ? kHugePage : kCacheLine, size) != 0)
    return nullptr;
  if (huge) madvise(data, size, MADV_HUGEPAGE);
  return data;
}

bool IsSmall(size_t size) {
  return kMostSpareBytes > 0 && size < kSmallestSpare;
}

class HostDevice final : public Device {
 public:
  int Count() const override { return 1; }

  void* Allocate(int /*id*/, size_t size) override {
    void* data = IsSmall(size) ? AllocateSmall(size) : ReuseOrAllocate(size);
    PADDLE_ENFORCE_NOT_NULL(data,
                            common::errors::ResourceExhausted(
                                "Cannot allocate %d bytes on the CPU.", size));
    return data;
  }

  void Free(int /*id*/, void* data, size_t size) override {
    if (IsSmall(size)) return FreeSmall(data);
    if (size >= kMostSpareBytes) return std::free(data);
    const std::lock_guard lock(mutex_);
    spares_.push_front({data, size});
    spare_bytes_ += size;
    while (spare_bytes_ > kMostSpareBytes || spares_.size() > kMostSpareBlocks)
      DropOldestSpare();
  }

  void Copy(int /*id*/, void* to, const void* from, size_t size) override {
    std::memmove(to, from, size);
  }

 private:
  struct Block {
    void* data;
    size_t size;
  };

  void* ReuseOrAllocate(size_t size) {
    const std::lock_guard lock(mutex_);
    const auto spare =
        std::find_if(spares_.begin(), spares_.end(),
                     [size](const Block& block) { return block.size == size; });
    if (spare != spares_.end()) {
      void* data = spare->data;
      spare_bytes_ -= size;
      spares_.erase(spare);
      return data;
    }
    if (void* data = AllocateLarge(size)) return data;
    while (!spares_.empty()) DropOldestSpare();
    return AllocateLarge(size);
  }

  void DropOldestSpare() {
    std::free(spares_.back().data);
    spare_bytes_ -= spares_.back().size;
    spares_.pop_back();
  }

  std::mutex mutex_;
  std::deque<Block> spares_;
  size_t spare_bytes_ = 0;
};

}  // namespace

std::shared_ptr<Device> MakeHostDevice() {
  return std::make_shared<HostDevice>();
}

}  // namespace fluid2phi
