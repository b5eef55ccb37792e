#pragma once

#include <string>

#include "fluid2phi/emulator/runtime_api.h"

namespace fluid2phi::emulator {

// Thrown by queued work, and kept by the machine.
struct Fault {
  cudaError_t status;
  std::string text;
};

// What fresh memory holds.
inline constexpr int kPoison = 0xa5;

inline constexpr cudaDeviceProp kLimits;

}  // namespace fluid2phi::emulator
