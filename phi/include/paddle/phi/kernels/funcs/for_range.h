// Calls a functor with each index below a limit, on the context's device.
#pragma once

#include <cstddef>
#include <type_traits>

#include "paddle/phi/backends/gpu/gpu_context.h"

#ifdef __CUDACC__
namespace fluid2phi::internal {

template <typename Function>
__global__ void VisitIndices(Function function, size_t limit) {
  const size_t index =
      static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index < limit) function(index);
}

}  // namespace fluid2phi::internal
#endif

namespace phi::funcs {

template <typename Context>
struct ForRange {
  ForRange(const Context& dev_ctx, size_t limit)
      : dev_ctx_(dev_ctx), limit_(limit) {}

  template <typename Function>
  void operator()(Function function) const {
    if constexpr (std::is_convertible_v<const Context&, const GPUContext&>) {
#ifdef __CUDACC__
      constexpr size_t kThreads = 256;
      if (limit_ == 0) return;
      const size_t blocks = (limit_ + kThreads - 1) / kThreads;
      ::fluid2phi::internal::
          VisitIndices<<<blocks, kThreads, 0, dev_ctx_.stream()>>>(function,
                                                                   limit_);
#else
      static_assert(sizeof(Function) == 0, "Compile GPU kernels as CUDA.");
#endif
    } else {
      for (size_t index = 0; index < limit_; ++index) function(index);
    }
  }

 private:
  const Context& dev_ctx_;
  size_t limit_;
};

}  // namespace phi::funcs
