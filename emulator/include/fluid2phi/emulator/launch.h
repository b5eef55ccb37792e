// What the translator writes for launches, kernels and shared variables:
//
//   Add<<<2, 64>>>(x)                  (Launch(2, 64), Add(x))
//   __global__ void Add(int* x) {...}  void Add(int* x) { QueueGrid(..., [=]
//   {...}); }
//   __shared__ int tile[64];           a static reference from
//   NewSharedVariable
//
// So C++ itself picks the overload and converts the arguments.
#pragma once

#include <cstddef>
#include <cstring>
#include <functional>

#include "fluid2phi/emulator/runtime_api.h"
#include "fluid2phi/emulator/vector_types.h"

// They are those of the thread that is running.
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;
inline constexpr int warpSize = 32;

[[noreturn]] void __trap();

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
};

namespace fluid2phi::emulator {

// While one lives, a call of a kernel is a launch with its configuration.
class Launch {
 public:
  Launch(dim3 grid, dim3 block, size_t shared_bytes = 0,
         cudaStream_t stream = nullptr);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  const cudaLaunchConfig_t config;
  cudaError_t status = cudaSuccess;

 private:
  Launch* outer_;
};

// Each thread gets the bytes of `parameters`, with no constructor run.
void QueueGrid(const char* kernel, unsigned max_threads, const void* parameters,
               size_t bytes, void (*thread)(void* parameters));
template <typename Body>
void QueueGrid(const char* kernel, unsigned max_threads, const Body& body) {
  QueueGrid(kernel, max_threads, &body, sizeof(body),
            [](void* own) { (*static_cast<Body*>(own))(); });
}

void* NewSharedMemory(size_t bytes);
void* DynamicSharedMemory();
template <typename T>
T& NewSharedVariable() {
  return *static_cast<T*>(NewSharedMemory(sizeof(T)));
}
template <typename T>
T& DynamicSharedVariable() {
  return *static_cast<T*>(DynamicSharedMemory());
}
// The first one in a block poisons the variable, and counts it towards the
// block's limit.
struct SharedUse {
  explicit SharedUse(const volatile void* variable);
};

void TrapIfInKernel();
// Ends the kernel with a fault that names `what`.
[[noreturn]] void NotEmulated(const char* what);

// For libraries: `work` is host code that can touch the device's memory.
cudaError_t QueueHostWork(cudaStream_t stream, std::function<void()> work);
// For work that refers to the caller's stack. It follows the stream's earlier
// work, and is done on return.
cudaError_t RunHostWork(cudaStream_t stream, const std::function<void()>& work);
// Waits for the device, whose memory the host may then touch while this lives.
class DeviceAccess {
 public:
  DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
  ~DeviceAccess();

 private:
  bool is_outermost_;
};
// In such work, ends it with a fault unless a kernel could touch the range.
void RequireOnDevice(const char* library, const void* start, size_t bytes);

}  // namespace fluid2phi::emulator

// A __constant__ or __device__ variable is static data, which any work may
// touch.
template <typename Symbol>
cudaError_t cudaMemcpyToSymbolAsync(
    const Symbol& symbol, const void* from, size_t bytes, size_t offset = 0,
    cudaMemcpyKind /*kind*/ = cudaMemcpyHostToDevice,
    cudaStream_t stream = nullptr) {
  if (offset > sizeof(Symbol) || bytes > sizeof(Symbol) - offset)
    return cudaErrorInvalidValue;
  char* to = const_cast<char*>(reinterpret_cast<const char*>(&symbol)) + offset;
  return ::fluid2phi::emulator::RunHostWork(
      stream, [=] { std::memcpy(to, from, bytes); });
}
template <typename Symbol>
cudaError_t cudaMemcpyToSymbol(const Symbol& symbol, const void* from,
                               size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind);
}

template <typename... Parameters, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                               void (*kernel)(Parameters...),
                               const Arguments&... arguments) {
  ::fluid2phi::emulator::Launch launch(config->gridDim, config->blockDim,
                                       config->dynamicSmemBytes,
                                       config->stream);
  kernel(arguments...);
  return launch.status;
}
