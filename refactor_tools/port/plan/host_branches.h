// Fluid's build for a GPU defined PADDLE_WITH_CUDA in every file, and ours does
// so only in CUDA sources. A function of a C++ file that tests it would serve a
// CUDA kernel with its branch for the CPU, in the original and the port alike.
#pragma once

#include <optional>

#include "port/plan/program.h"

namespace fluid2phi {

// Set if the kernel is a CUDA kernel that reaches such a function.
std::optional<Problem> ReachesHostBranch(const Program& program,
                                         const UnitFacts& unit,
                                         const KernelFacts& kernel);

}  // namespace fluid2phi
