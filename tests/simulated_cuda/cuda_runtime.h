// Enough of CUDA to run the project's GPU sources as C++, one thread after
// another. It shows that their indexing and launches are right, and says
// nothing of races, streams or speed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>

#define __global__
#define __device__
#define __grid_constant__
#define __shared__ static

struct CUstream_st;
using cudaStream_t = CUstream_st*;
using cudaError_t = int;
enum cudaMemcpyKind { cudaMemcpyDeviceToDevice = 3 };

struct dim3 {
  dim3() = default;
  explicit dim3(unsigned size) : x(size) {}
  unsigned x = 1;
};
extern dim3 gridDim, blockDim, blockIdx, threadIdx;

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  cudaStream_t stream;
};

namespace fluid2phi::test {

// Device memory can be touched only while `work` runs. Fails unless `stream` is
// that of the active GPU.
cudaError_t RunOnSimulatedGpu(cudaStream_t stream,
                              const std::function<void()>& work);
// Runs each block's threads from the last to the first.
cudaError_t RunGrid(const cudaLaunchConfig_t& config,
                    const std::function<void()>& thread);

}  // namespace fluid2phi::test

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size,
                            cudaMemcpyKind kind, cudaStream_t stream);

template <typename... Parameters, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                               void (*kernel)(Parameters...),
                               const Arguments&... arguments) {
  return fluid2phi::test::RunGrid(*config, [&] { kernel(arguments...); });
}
