#include "checker/run/poisoned_memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <mutex>

#include "fluid2phi/device.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::checker {
namespace {

MemorySettings memory_settings;
size_t max_heap_block_bytes = PTRDIFF_MAX;

class GuardedHost final : public Device {
 public:
  struct Block {
    size_t usable = 0;
    const char* data = nullptr;
    std::string name;
  };

  int Count() const override { return 1; }
  void* Allocate(int /*id*/, size_t size) override {
    CheckTensorSize(size);
    const std::lock_guard lock(mutex_);
    const size_t usable = Usable(size);
    std::vector<char*>& spare = spare_[usable];
    if (spare.empty()) spare.push_back(Map(usable));
    char* start = spare.back();
    spare.pop_back();
    std::memset(start, memory_settings.poison, usable);
    char* data = memory_settings.guard_below ? start : start + usable - size;
    blocks_[start] = {usable, data};
    return data;
  }
  void Free(int /*id*/, void* data, size_t /*size*/) override {
    constexpr size_t kLargestKept = 64 << 10;
    const std::lock_guard lock(mutex_);
    auto* entry = Around(data);
    const size_t usable = entry->second.usable;
    char* start = entry->first;
    if (usable > kLargestKept) {
      munmap(start - kGuardBytes, usable + 2 * kGuardBytes);
      blocks_.erase(start);
      return;
    }
    // A use after this reads poison.
    std::memset(start, memory_settings.poison, usable);
    entry->second.name.clear();
    spare_[usable].push_back(start);
  }
  void Copy(int /*id*/, void* to, const void* from, size_t size) override {
    std::memmove(to, from, size);
  }

  // The block with `address` in it or in its guards, by its first usable byte.
  std::pair<char* const, Block>* Around(const void* address) {
    auto* byte = static_cast<char*>(const_cast<void*>(address));
    auto after = blocks_.upper_bound(byte + kGuardBytes);
    if (after == blocks_.begin()) return nullptr;
    auto& entry = *--after;
    return byte < entry.first + entry.second.usable + kGuardBytes ? &entry
                                                                  : nullptr;
  }

 private:
  // Only addresses, and so many that a wild index does not reach a neighbour.
  static constexpr size_t kGuardBytes = 1 << 30;

  // Whole pages, with some poison on the side that has no guard.
  static size_t Usable(size_t size) {
    static const size_t page = sysconf(_SC_PAGESIZE);
    return (size + 256 + page - 1) / page * page;
  }

  static char* Map(size_t usable) {
    auto* start =
        static_cast<char*>(mmap(nullptr, usable + 2 * kGuardBytes, PROT_NONE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    PADDLE_ENFORCE(
        start != MAP_FAILED &&
            mprotect(start + kGuardBytes, usable, PROT_READ | PROT_WRITE) == 0,
        common::errors::ResourceExhausted("Cannot map %d bytes.", usable));
    return start + kGuardBytes;
  }

  std::mutex mutex_;
  std::map<char*, Block> blocks_;
  // By size. Mapping afresh would take longer than most kernels.
  std::map<size_t, std::vector<char*>> spare_;
};

GuardedHost* guarded_host = nullptr;

[[gnu::noinline]] void PoisonStack(uint8_t poison) {
  char below[32 << 10];
  std::memset(below, poison, sizeof(below));
  asm volatile("" : : "r"(below) : "memory");
}

}  // namespace

void InstallGuardedHost() {
  auto host = std::make_shared<GuardedHost>();
  guarded_host = host.get();
  InstallDevice(phi::AllocationType::CPU, std::move(host));
}

void ApplyMemorySettings(const MemorySettings& settings) {
  memory_settings = settings;
  max_heap_block_bytes = 32 * settings.max_tensor_bytes;
  mallopt(M_PERTURB, settings.poison);
  PoisonStack(settings.poison);
}

const MemorySettings& CurrentMemorySettings() { return memory_settings; }

size_t MaxHeapBlockBytes() { return max_heap_block_bytes; }

void CheckTensorSize(size_t size) {
  PADDLE_ENFORCE(size <= memory_settings.max_tensor_bytes,
                 common::errors::ResourceExhausted(
                     "A tensor of %d bytes is too large to check.", size));
}

void NameMemory(const void* data, const std::string& name) {
  if (auto* entry =
          guarded_host != nullptr ? guarded_host->Around(data) : nullptr)
    entry->second.name = name;
}

bool IsInGuard(const void* address) {
  return guarded_host != nullptr && guarded_host->Around(address) != nullptr;
}

std::string DescribeGuard(const void* address) {
  const GuardedHost::Block& block = guarded_host->Around(address)->second;
  return (address < block.data ? "before the start of " : "past the end of ") +
         (block.name.empty() ? "an output or a temporary" : block.name);
}

}  // namespace fluid2phi::checker
