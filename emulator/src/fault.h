#pragma once

#include <sstream>
#include <string>

#include "fluid2phi/emulator/runtime_api.h"

namespace fluid2phi::emulator {

// Thrown by queued work, and kept by the machine.
struct Fault {
  cudaError_t status;
  std::string text;
};

// Not Abseil's StrCat: a package builds these sources where that is missing.
template <typename... Parts>
std::string Text(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

// What fresh memory holds.
inline constexpr int kPoison = 0xa5;

inline constexpr cudaDeviceProp kLimits;

}  // namespace fluid2phi::emulator
