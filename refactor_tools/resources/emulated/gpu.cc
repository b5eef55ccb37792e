// The hosted::EmulatedGpu. It is built into the emulator's library.
#include <algorithm>
#include <new>

#include "cuda_runtime.h"
#include "fluid2phi/emulator.h"
#include "wrapper/emulated_interface.h"

namespace hosted {
namespace {

class Gpu final : public EmulatedGpu {
 public:
  // Paddle rounds its blocks up so, and a kernel that reads a little past a
  // tensor therefore works on a real GPU.
  Memory Allocate(size_t size) override {
    constexpr size_t kGranule = 256;
    const size_t padded =
        (std::max<size_t>(size, 1) + kGranule - 1) / kGranule * kGranule;
    void* data = nullptr;
    if (cudaMalloc(&data, padded) != cudaSuccess) throw std::bad_alloc();
    cudaMemset(data, 0, padded);
    return {{data, [](void* own) { cudaFree(own); }}, data, size, /*gpu=*/0};
  }

  void Copy(void* to, const void* from, size_t size) override {
    cudaMemcpy(to, from, size, cudaMemcpyDefault);
  }

  std::string TakeFault() override { return fluid2phi::emulator::TakeFault(); }
};

}  // namespace

extern "C" EmulatedGpu* StartEmulatedGpu() {
  fluid2phi::emulator::SetSchedule({/*seed=*/0, /*delays_work=*/false});
  static auto* const kGpu = new Gpu;
  return kGpu;
}

}  // namespace hosted
