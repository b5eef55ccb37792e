#include "wrapper/emulation.h"

#include <cstdio>
#include <mutex>

#include "wrapper/emulated_interface.h"
#include "wrapper/lending.h"

namespace wrapper {
namespace {

class Emulation final : public hosted::Host {
 public:
  static Emulation& Instance() {
    static auto& emulation = *new Emulation;
    return emulation;
  }

  void Attach(hosted::EmulatedGpu* gpu) { gpu_ = gpu; }
  void FixSeed(uint64_t seed) { fixed_seed_ = seed; }

  void Run(const std::string& op, std::vector<hosted::Tensor>* tensors,
           const std::function<void()>& step) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(has_warned_, true))
      std::fprintf(stderr,
                   "%s: warning: %s only has a CUDA kernel, and this Paddle "
                   "has no CUDA. It runs on an emulated GPU, which is slow.\n",
                   kPackage, op.c_str());
    seed_ = fixed_seed_;
    offset_ = 0;
    MoveAll(0, tensors);
    try {
      step();
    } catch (const std::exception&) {
      ThrowIfFaulty(op);
      throw;
    }
    ThrowIfFaulty(op);
    MoveAll(hosted::kCpu, tensors);
  }

  hosted::Memory Allocate(int gpu, size_t size) override {
    return gpu == hosted::kCpu ? PaddleAsHost().Allocate(gpu, size)
                               : gpu_->Allocate(size);
  }
  std::shared_ptr<std::mt19937_64> CpuEngine() override {
    return PaddleAsHost().CpuEngine();
  }
  // This Paddle has no generator for a GPU. So that paddle.seed() holds, each
  // call that asks draws its seed from the CPU's.
  uint64_t CurrentSeed(int gpu) override {
    if (gpu == hosted::kCpu) return PaddleAsHost().CurrentSeed(gpu);
    if (!seed_) seed_ = (*CpuEngine())();
    return *seed_;
  }
  void SetSeed(int gpu, uint64_t seed) override {
    if (gpu == hosted::kCpu) return PaddleAsHost().SetSeed(gpu, seed);
    seed_ = seed;
    offset_ = 0;
  }
  std::pair<uint64_t, uint64_t> IncrementOffset(int gpu,
                                                uint64_t count) override {
    return {CurrentSeed(gpu), std::exchange(offset_, offset_ + count)};
  }

 private:
  void MoveAll(int gpu, std::vector<hosted::Tensor>* tensors) {
    for (hosted::Tensor& tensor : *tensors) {
      hosted::Memory& memory = tensor.memory;
      if (!memory.owner || memory.gpu == gpu) continue;
      hosted::Memory moved = Allocate(gpu, memory.size);
      gpu_->Copy(moved.data, memory.data, memory.size);
      memory = std::move(moved);
    }
  }

  void ThrowIfFaulty(const std::string& op) {
    const std::string fault = gpu_->TakeFault();
    if (!fault.empty())
      PADDLE_THROW(common::errors::External(
          "%s failed on the emulated GPU: %s.", op, fault));
  }

  // A fault and the random numbers belong to one call, so calls take turns.
  std::mutex mutex_;
  hosted::EmulatedGpu* gpu_ = nullptr;
  bool has_warned_ = false;
  std::optional<uint64_t> fixed_seed_;
  std::optional<uint64_t> seed_;
  uint64_t offset_ = 0;
};

}  // namespace

bool IsEmulated([[maybe_unused]] const Operator& op) {
#ifdef WRAPPER_WITH_GPU
  return false;
#else
  return op.is_cuda_only;
#endif
}

void ThrowNeedsGpu(const Operator& op) {
  PADDLE_THROW(common::errors::NotFound(
      "%s needs a GPU, and a Paddle that was built with CUDA.%s", op.name,
      IsEmulated(op) ? " Its CUDA kernel did not build for the emulated GPU; "
                       "`pip install -v` shows why."
                     : ""));
}

hosted::Host& EmulatingHost(const std::string& library) {
  Emulation::Instance().Attach(reinterpret_cast<hosted::StartGpu*>(
      FindInLibrary(library, "StartEmulatedGpu"))());
  return Emulation::Instance();
}

void OnEmulatedGpu(const std::string& op, std::vector<hosted::Tensor>* tensors,
                   const std::function<void()>& step) {
  Emulation::Instance().Run(op, tensors, step);
}

void FixSeedOfEmulatedGpu(uint64_t seed) {
  Emulation::Instance().FixSeed(seed);
}

}  // namespace wrapper
