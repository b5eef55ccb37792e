// Where the 16-bit types of Paddle 2.2 differ from phi's: in rounding, and in
// std::numeric_limits.
#pragma once

#include "fluid2phi/internal/short_float.h"

namespace fluid2phi::internal {

// These two cut off, unless fluid2phi/half_rounding.h says otherwise.
uint16_t EncodeFluidHalf(float value);
uint16_t EncodeFluidBrain(float value);

struct FluidHalfFormat : HalfFormat {
  static constexpr uint16_t kEpsilon = 0x0800;

  HOSTDEVICE static uint16_t Encode(float value) {
#if defined(__CUDA_ARCH__) || defined(__F16C__)
    return HalfFormat::Encode(value);
#else
    return EncodeFluidHalf(value);
#endif
  }
};

struct FluidBrainFormat : BrainFormat {
  static constexpr uint16_t kMin = 0x007f, kEpsilon = 0x3400;

  // The host's code in a CUDA source rounds too.
  HOSTDEVICE static uint16_t Encode(float value) {
#ifdef __CUDACC__
    return BrainFormat::Encode(value);
#else
    return EncodeFluidBrain(value);
#endif
  }
};

}  // namespace fluid2phi::internal
