#pragma once

namespace wrapper {

// Adds the ported CUDA kernels that were built for the emulated GPU to the
// package's table. They take tensors on the CPU. Call it before any runs.
void AddEmulatedKernels();

}  // namespace wrapper
