// Judges each access of a kernel to memory. Kernels are compiled with the
// probes of ThreadSanitizer, which this file answers in place of its runtime.
#include <link.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "block_runner.h"
#include "fluid2phi/emulator/atomics.h"
#include "machine.h"
#include "shared_memory.h"

namespace fluid2phi::emulator {
namespace {

// The program's static data. Constants, threadIdx and __device__ variables lie
// there, and cannot be told from the host's.
class StaticData {
 public:
  bool IsKnownToHold(const volatile void* address) {
    const auto at = reinterpret_cast<uintptr_t>(address);
    const auto after = std::upper_bound(segments_.begin(), segments_.end(),
                                        std::pair(at, UINTPTR_MAX));
    if (after == segments_.begin() || at >= after[-1].second) return false;
    recent_[1] = std::exchange(recent_[0], after[-1]);
    return true;
  }

  // Most accesses are to threadIdx, or to a counter of lines.
  static bool WasRecent(const volatile void* address) {
    const auto at = reinterpret_cast<uintptr_t>(address);
    return (at >= recent_[0].first && at < recent_[0].second) ||
           (at >= recent_[1].first && at < recent_[1].second);
  }

  // Also looks at the libraries that were loaded since the last time.
  bool Holds(const volatile void* address) {
    segments_.clear();
    dl_iterate_phdr(&AddSegments, this);
    std::sort(segments_.begin(), segments_.end());
    return IsKnownToHold(address);
  }

 private:
  static int AddSegments(dl_phdr_info* library, size_t /*size*/, void* self) {
    for (int i = 0; i < library->dlpi_phnum; ++i) {
      const auto& segment = library->dlpi_phdr[i];
      const uintptr_t start = library->dlpi_addr + segment.p_vaddr;
      if (segment.p_type == PT_LOAD)
        static_cast<StaticData*>(self)->segments_.emplace_back(
            start, start + segment.p_memsz);
    }
    return 0;
  }

  std::vector<std::pair<uintptr_t, uintptr_t>> segments_;
  static inline std::pair<uintptr_t, uintptr_t> recent_[2];
};

StaticData& TheStaticData() {
  static auto* const kData = new StaticData;
  return *kData;
}

// Empty if the running work may touch that part of the block.
std::string WhyNotIn(const Memory::Block& block, const volatile void* address,
                     size_t bytes, int device) {
  if (block.is_freed) return "memory that was freed";
  if (block.device != device && block.device != Memory::kPinned)
    return "the memory of another GPU";
  if (block.Holds(address, bytes)) return "";
  return Text(bytes, " bytes at offset ",
              static_cast<const volatile char*>(address) - block.start,
              " of a block of ", block.size);
}

constexpr char kHostMemory[] = "memory of the host, or a wild address";

// Gives whether threads share it. For a range that is off limits, sets
// `why_not`.
bool Judge(const volatile void* address, size_t bytes, std::string* why_not) {
  if (TheStaticData().IsKnownToHold(address)) return false;
  if (const SharedMemory& shared = SharedMemory::Instance();
      shared.IsAround(address)) {
    if (!shared.Holds(address, bytes)) *why_not = "outside its shared memory";
    return true;
  }
  const Machine::Locked machine;
  if (const Memory::Block* block = machine->memory.Around(address)) {
    *why_not = WhyNotIn(*block, address, bytes, *machine->working_device());
    return true;
  }
  if (!TheStaticData().Holds(address))
    *why_not = address == nullptr ? "a null pointer" : kHostMemory;
  return false;
}

void CheckInKernel(const volatile void* address, size_t bytes, size_t alignment,
                   const char* verb) {
  BlockRunner& block = *running_block;
  // What follows may call library code that was compiled with the probes.
  running_block = nullptr;
  std::string why_not;
  const bool is_shared = Judge(address, bytes, &why_not);
  if (!why_not.empty())
    block.Fail(cudaErrorIllegalAddress, Text(verb, " ", why_not));
  if (is_shared && reinterpret_cast<uintptr_t>(address) % alignment != 0)
    block.Fail(cudaErrorMisalignedAddress,
               Text(verb, " ", bytes, " bytes at a misaligned address"));
  if (is_shared) block.YieldIfInStep();
  running_block = &block;
}

void Access(const volatile void* address, size_t bytes, size_t alignment,
            const char* verb) {
  if (running_block != nullptr && !StaticData::WasRecent(address) &&
      !running_block->IsOnAStack(address))
    CheckInKernel(address, bytes, alignment, verb);
}

}  // namespace

void BeforeAtomic(const volatile void* address, size_t bytes) {
  Access(address, bytes, bytes, "updates");
  if (running_block != nullptr) running_block->Yield();
}

void RequireOnDevice(const char* library, const void* start, size_t bytes) {
  std::string why_not;
  if (bytes > 0) Judge(start, bytes, &why_not);
  if (!why_not.empty())
    throw Fault{cudaErrorIllegalAddress, Text(library, " is given ", why_not)};
}

}  // namespace fluid2phi::emulator

extern "C" {

void __tsan_init() {}
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}
void __tsan_vptr_update(void* /*place*/, void* /*table*/) {}
void __tsan_read_range(void* address, size_t bytes) {
  fluid2phi::emulator::Access(address, bytes, 1, "reads");
}
void __tsan_write_range(void* address, size_t bytes) {
  fluid2phi::emulator::Access(address, bytes, 1, "writes");
}

// The compiler picks these for types that are aligned to their size, or to 8.
#define FLUID2PHI_ACCESS_PROBES(bytes)                                         \
  void __tsan_read##bytes(void* address) {                                     \
    fluid2phi::emulator::Access(address, bytes, std::min(bytes, 8), "reads");  \
  }                                                                            \
  void __tsan_write##bytes(void* address) {                                    \
    fluid2phi::emulator::Access(address, bytes, std::min(bytes, 8), "writes"); \
  }
FLUID2PHI_ACCESS_PROBES(1)
FLUID2PHI_ACCESS_PROBES(2)
FLUID2PHI_ACCESS_PROBES(4)
FLUID2PHI_ACCESS_PROBES(8)
FLUID2PHI_ACCESS_PROBES(16)
#undef FLUID2PHI_ACCESS_PROBES

}  // extern "C"
