// Finds NVIDIA's headers, which their licence keeps out of our packages.
#pragma once

#include <string>
#include <vector>

namespace fluid2phi {

// The include folders of the CUDA toolkit if it is 12 or later, and else those
// of NVIDIA's Python packages. Empty if there are neither: CUDA code is then
// parsed against stand-ins. FLUID2PHI_CUDA_HEADERS may be toolkit, pip or none,
// to look only there. Throws CannotRun if it is anything else.
const std::vector<std::string>& NvidiaIncludeDirs();

inline constexpr char kHowToGetCudaHeaders[] =
    "pip install nvidia-cuda-runtime-cu12 nvidia-cuda-nvcc-cu12 "
    "nvidia-cuda-cccl-cu12 nvidia-curand-cu12";

}  // namespace fluid2phi
