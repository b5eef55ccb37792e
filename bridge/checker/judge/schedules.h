// On the emulated GPU a case is compared under the most forgiving schedule.
// This runs it under stricter ones, and holds the port to those that the
// original bears.
#pragma once

#include <functional>

#include "cases/compare.h"
#include "fluid2phi/emulated_gpu.h"

namespace fluid2phi::checker {

class StrictSchedules {
 public:
  using Runner = std::function<Outcome(const GpuSchedule&)>;
  struct Trial {
    // The original under the forgiving schedule.
    const Outcome& first;
    const Reference& reference;
    Runner original;
    Runner port;
    // Its tolerance is how far another order of sums may move a result.
    Leniency leniency;
    uint64_t seed;
    // Set if the original depends on the order of its threads.
    bool races = false;
  };

  Disagreement PortDifference(Trial* trial);
  // Whether the order of threads changes only how the original rounds.
  static bool RoundsByOrder(const Trial& trial);

 private:
  // After one race, a port's own can no longer be told from the original's.
  bool has_raced_ = false;
};

}  // namespace fluid2phi::checker
