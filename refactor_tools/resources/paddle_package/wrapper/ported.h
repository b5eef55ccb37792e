// Runs an operator's port, with the checks that fluid made around its kernel.
#pragma once

#include "wrapper/run.h"

namespace wrapper {

// Runs the checks, the InferMeta and the kernel, on `place` if there is a
// kernel for it and else on the CPU.
void RunPort(const Run& run, const phi::Place& place);
// Runs the InferMeta as when a program is built.
void DescribeByPort(const Run& run);

}  // namespace wrapper
