#pragma once

#include "cuda_runtime.h"

THRUST_NAMESPACE_BEGIN
namespace cuda {

// Each of Thrust's calls waits for the whole device, so the stream is not
// needed.
struct StreamPolicy : ::thrust::system::cpp::execution_policy<StreamPolicy> {
  StreamPolicy on(cudaStream_t /*stream*/) const { return *this; }
};
inline const StreamPolicy par{};

}  // namespace cuda
THRUST_NAMESPACE_END
