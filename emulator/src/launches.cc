// Checks a launch as CUDA does, and runs its blocks.
#include <algorithm>
#include <cstdio>
#include <numeric>

#include "block_runner.h"
#include "machine.h"
#include "shared_memory.h"

namespace fluid2phi::emulator {
namespace {

thread_local Launch* innermost_launch = nullptr;

bool Fits(dim3 sizes, const int (&limits)[3]) {
  const auto fits = [](unsigned size, unsigned limit) {
    return size >= 1 && size <= limit;
  };
  return fits(sizes.x, limits[0]) && fits(sizes.y, limits[1]) &&
         fits(sizes.z, limits[2]);
}

uint64_t Volume(dim3 sizes) { return uint64_t{sizes.x} * sizes.y * sizes.z; }

cudaError_t Check(const cudaLaunchConfig_t& config, unsigned max_threads) {
  if (!Fits(config.gridDim, kLimits.maxGridSize) ||
      !Fits(config.blockDim, kLimits.maxThreadsDim) ||
      Volume(config.blockDim) > kLimits.maxThreadsPerBlock)
    return cudaErrorInvalidConfiguration;
  if (config.dynamicSmemBytes > kLimits.sharedMemPerBlock ||
      Volume(config.blockDim) > max_threads)
    return cudaErrorInvalidValue;
  return cudaSuccess;
}

void RunGrid(const Kernel& kernel, const cudaLaunchConfig_t& config) {
  const Machine::Locked machine;
  const uint64_t blocks = Volume(config.gridDim);
  const bool shuffles = machine->schedule.seed != 0;
  std::optional<std::mt19937_64> random;
  // A step that shares no factor with the count visits each block once, and
  // needs no list of a grid that may be huge.
  uint64_t block = 0;
  uint64_t step = 1;
  if (shuffles) {
    random.emplace(machine->schedule.seed * 1'000'003 + machine->launches++);
    block = (*random)() % blocks;
    for (step = (*random)() % blocks; std::gcd(step, blocks) != 1;) ++step;
  }
  gridDim = config.gridDim;
  blockDim = config.blockDim;
  for (uint64_t left = blocks; left > 0;
       --left, block = (block + step) % blocks) {
    blockIdx = make_uint3(block % gridDim.x, block / gridDim.x % gridDim.y,
                          block / gridDim.x / gridDim.y);
    SharedMemory::Instance().StartBlock(config.dynamicSmemBytes);
    BlockRunner::Instance().Run(kernel, random ? &*random : nullptr);
  }
}

// nvcc rejects such a call, where this compiler cannot.
BlockRunner& BlockFor(const char* device_function) {
  if (running_block != nullptr) return *running_block;
  std::fprintf(stderr, "fluid2phi: %s was called outside a kernel.\n",
               device_function);
  std::abort();
}

}  // namespace

Launch::Launch(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
    : config{grid, block, shared_bytes, stream},
      outer_(std::exchange(innermost_launch, this)) {
  if (running_block == nullptr) return;
  innermost_launch = outer_;
  NotEmulated("a launch from a kernel");
}

Launch::~Launch() { innermost_launch = outer_; }

void QueueGrid(const char* name, unsigned max_threads, const void* parameters,
               size_t bytes, void (*thread)(void*)) {
  if (innermost_launch == nullptr)
    return void(Noted(cudaErrorMissingConfiguration));
  Launch& launch = *innermost_launch;
  launch.status = Noted(Check(launch.config, max_threads));
  if (launch.status != cudaSuccess) return;
  const auto* first = static_cast<const char*>(parameters);
  launch.status =
      QueueHostWork(launch.config.stream,
                    [kernel = Kernel{name, {first, first + bytes}, thread},
                     config = launch.config] { RunGrid(kernel, config); });
}

void* NewSharedMemory(size_t bytes) {
  const Machine::Locked machine;
  return SharedMemory::Instance().NewVariable(bytes);
}

void* DynamicSharedMemory() { return SharedMemory::Instance().dynamic_part(); }

SharedUse::SharedUse(const volatile void* variable) {
  if (running_block != nullptr && !SharedMemory::Instance().Use(variable))
    running_block->Fail(cudaErrorLaunchOutOfResources,
                        "needs more shared memory than a block has");
}

void TrapIfInKernel() {
  if (running_block != nullptr) __trap();
}

void NotEmulated(const char* what) {
  BlockFor(what).Fail(cudaErrorNotSupported, std::string("reaches ") + what +
                                                 ", which is not emulated");
}

int MeetBlock(bool vote) { return BlockFor("a barrier").MeetBlock(vote); }

const void* const* ShowToBlock(const void* own) {
  return BlockFor("a block's collective").ShowToBlock(own);
}

WarpValues MeetWarp(unsigned mask, uint64_t own) {
  return BlockFor("a warp's collective").MeetWarp(mask, own);
}

}  // namespace fluid2phi::emulator

void __trap() {
  fluid2phi::emulator::BlockFor("__trap").Fail(cudaErrorLaunchFailure, "traps");
}
