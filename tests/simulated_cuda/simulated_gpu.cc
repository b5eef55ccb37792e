// Loading this library installs two simulated GPUs, whose memory faults when
// the host touches it.
#include <cuda_runtime.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "fluid2phi/device.h"
#include "paddle/common/enforce.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) static_cast<void>(size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) static_cast<void>(size)
#endif

dim3 gridDim, blockDim, blockIdx, threadIdx;

namespace fluid2phi::test {
namespace {

constexpr int kGpus = 2;
constexpr int kInvalidLaunch = 9;

// One range of addresses, so that a single call opens or closes it all.
class Arena {
 public:
  void* Allocate(size_t size) {
    constexpr size_t kAlignment = 256;
    size_t start = 0;
    for (const auto& [offset, length] : blocks_) {
      if (start + size < offset) break;
      start = (offset + length) / kAlignment * kAlignment + 2 * kAlignment;
    }
    PADDLE_ENFORCE(size < kSize - start, common::errors::ResourceExhausted(
                                             "The simulated GPU is full."));
    blocks_[start] = size;
    ASAN_UNPOISON_MEMORY_REGION(base_ + start, size);
    ASAN_POISON_MEMORY_REGION(base_ + start + size, kAlignment);
    Open([&] { std::memset(base_ + start, 0xa5, size); });
    return base_ + start;
  }

  void Free(void* data, size_t size) {
    ASAN_POISON_MEMORY_REGION(data, size);
    blocks_.erase(static_cast<char*>(data) - base_);
  }

  void Open(const std::function<void()>& work) {
    struct Closer {
      ~Closer() { mprotect(base, kSize, PROT_NONE); }
      char* base;
    } const closer{base_};
    mprotect(base_, kSize, PROT_READ | PROT_WRITE);
    work();
  }

 private:
  static constexpr size_t kSize = size_t{256} << 20;

  char* base_ = static_cast<char*>(
      mmap(nullptr, kSize, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  std::map<size_t, size_t> blocks_;
};

struct SimulatedGpus final : Device {
  int Count() const override { return kGpus; }
  void* Allocate(int id, size_t size) override {
    return arenas[id].Allocate(size);
  }
  void Free(int id, void* data, size_t size) override {
    arenas[id].Free(data, size);
  }
  void Copy(int id, void* to, const void* from, size_t size) override {
    arenas[id].Open([&] { std::memcpy(to, from, size); });
  }
  void Activate(int id) override { active = id; }
  void* Stream(int id) override { return &arenas[id]; }

  Arena arenas[kGpus];
  int active = 0;
};

SimulatedGpus* const kSimulated = [] {
  const auto gpus = std::make_shared<SimulatedGpus>();
  InstallDevice(phi::AllocationType::GPU, gpus);
  InstallDevice(phi::AllocationType::GPUPINNED, DeviceOf(phi::CPUPlace()));
  return gpus.get();
}();

}  // namespace

cudaError_t RunOnSimulatedGpu(cudaStream_t stream,
                              const std::function<void()>& work) {
  if (static_cast<void*>(stream) != kSimulated->Stream(kSimulated->active))
    return kInvalidLaunch;
  kSimulated->arenas[kSimulated->active].Open(work);
  return 0;
}

cudaError_t RunGrid(const cudaLaunchConfig_t& config,
                    const std::function<void()>& thread) {
  if (config.gridDim.x == 0 || config.blockDim.x == 0 ||
      config.blockDim.x > 1024)
    return kInvalidLaunch;
  gridDim = config.gridDim;
  blockDim = config.blockDim;
  return RunOnSimulatedGpu(config.stream, [&thread] {
    for (blockIdx.x = gridDim.x; blockIdx.x-- > 0;) {
      for (threadIdx.x = blockDim.x; threadIdx.x-- > 0;) thread();
    }
  });
}

}  // namespace fluid2phi::test

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size,
                            cudaMemcpyKind /*kind*/, cudaStream_t stream) {
  return fluid2phi::test::RunOnSimulatedGpu(
      stream, [&] { std::memcpy(to, from, size); });
}
