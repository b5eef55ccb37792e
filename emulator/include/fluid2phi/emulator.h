// Controls the emulated GPU, on which CUDA sources run as C++.
#pragma once

#include <cstdint>
#include <string>

namespace fluid2phi::emulator {

// The choices that CUDA leaves to the hardware. Correct code gives one result
// under all of them.
struct Schedule {
  // With zero, blocks run in order, and the threads of a block take turns at
  // each access to memory, much as on hardware. Any other seed shuffles both,
  // and lets a thread run on until it has to wait.
  uint64_t seed = 0;
  // Whether queued work, copies to the host included, happens only when
  // something waits for it.
  bool delays_work = true;
};

// Finishes the queued work first.
void SetSchedule(const Schedule& schedule);

// After a fault, every wait fails and no kernel runs, as in CUDA. This finishes
// the queued work, clears the fault and describes it. Empty if there was none.
std::string TakeFault();

}  // namespace fluid2phi::emulator
