// Runs an operator's original on the legacy runtime, and on Paddle's memory.
#pragma once

#include "wrapper/run.h"

namespace wrapper {

// A build for the CPU lacks the CUDA kernels that it does not emulate.
bool IsHosted(const Operator& op);
// Throws unless it is.
const hosted::Runtime& RuntimeOf(const Operator& op);

// On `place` if it has a kernel for that, and else on the CPU.
void RunOriginal(const Run& run, const phi::Place& place);
// Runs its inference of shapes and types as when a program is built.
void DescribeByOriginal(const Run& run);

}  // namespace wrapper
