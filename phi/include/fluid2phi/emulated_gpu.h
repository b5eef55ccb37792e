// What the GPU's Device also offers where fluid2phi::emulated_cuda installed
// it.
#pragma once

#include <cstdint>
#include <string>

namespace fluid2phi {

// As in fluid2phi/emulator.h. By default it is the most forgiving one.
struct GpuSchedule {
  uint64_t seed = 0;
  bool delays_work = false;
};

class EmulatedGpu {
 public:
  struct Fault {
    // Empty if there was none.
    std::string text;
    bool is_stray_access = false;
  };

  virtual ~EmulatedGpu() = default;

  virtual void SetSchedule(const GpuSchedule& schedule) = 0;
  // Finishes all queued work, and makes the GPU usable again.
  virtual Fault TakeFault() = 0;
};

}  // namespace fluid2phi
