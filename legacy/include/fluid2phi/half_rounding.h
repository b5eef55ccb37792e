#pragma once

#include <atomic>

namespace fluid2phi {

// On the CPU, fluid's float16 and bfloat16 cut a number off, where phi's round
// it to the nearest. A difference from a port that goes away once both round
// alike is one of rounding alone.
struct HalfRounding {
  // Makes fluid's round as phi's, in every thread.
  std::atomic<bool> as_phi = false;
  // Set when that has given other bits than fluid would have.
  std::atomic<bool> differed = false;
};
extern HalfRounding half_rounding;

// Does what `as_phi` does for this thread alone, while it lives.
class HalvesRoundedAsPhi {
 public:
  HalvesRoundedAsPhi();
  HalvesRoundedAsPhi(const HalvesRoundedAsPhi&) = delete;
  HalvesRoundedAsPhi& operator=(const HalvesRoundedAsPhi&) = delete;
  ~HalvesRoundedAsPhi();
};

}  // namespace fluid2phi
