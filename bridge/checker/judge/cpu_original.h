// Compares an original's CUDA kernel, on the emulated GPU, with its own CPU
// kernel. That says nothing of the port, but it is a check of the emulator.
#pragma once

#include <string>
#include <vector>

#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

struct CpuComparison {
  // Those that both kernels finish.
  int cases = 0;
  int differing = 0;
  // Of the first that differs.
  std::string difference;
  Case example;
};

CpuComparison CompareWithCpuKernel(const Subject& subject,
                                   const std::vector<Case>& cases,
                                   TwoPaths* paths);

}  // namespace fluid2phi::checker
