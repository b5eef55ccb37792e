#pragma once

#include <vector>

#include "op_call.h"

namespace fluid2phi {

// A call runs on the device of its inputs, to which those on the CPU are
// copied. For a device without kernels it runs on the CPU, and the result is
// copied back.
paddle::Tensor RunKernel(const OpCall& call);
// With one output per entry of `wanted`.
Tensors RunKernel(const OpCall& call, const std::vector<bool>& wanted);
// Into the first input's memory.
void RunKernelInPlace(const OpCall& call);

// The result's description, from inputs whose sizes may be -1.
void InferAtBuildTime(const OpCall& call, phi::DenseTensor* out);

}  // namespace fluid2phi
