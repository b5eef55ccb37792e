#pragma once

#include "wrapper/operator.h"
#include "wrapper/registry.h"

namespace wrapper {

// Lists the ported CUDA kernels that were built for the emulated GPU in the
// package's table. Call it before any runs.
void AddEmulatedKernels();

// Runs one of those, on tensors that are on the CPU.
void RunEmulatedKernel(const Operator& op, const std::string& name,
                       phi::DataType dtype, const Values& values);

}  // namespace wrapper
