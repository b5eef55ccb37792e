// A stray access that CUDA notices ends the process's context, and a new one
// takes a second. So most runs get poisoned margins around each block: a stray
// read makes the original disagree with itself, and a stray write is seen here.
#pragma once

#include <map>
#include <utility>

#include "fluid2phi/device.h"

namespace fluid2phi::checker {

class FencedMemory {
 public:
  // The device's downloads must have finished when they return, as CUDA's have.
  explicit FencedMemory(Device* device, bool has_margins = true)
      : device_(*device), has_margins_(has_margins) {}

  // With `guard_below` set there are no margins, so that compute-sanitizer
  // knows the tensor's own bounds.
  void* Allocate(int id, size_t size);
  void Free(int id, void* data, size_t size);
  // Whether a block that was freed since the last call had a damaged margin.
  bool TakeStrayWrite() { return std::exchange(saw_stray_write_, false); }

 private:
  bool HoldsOnly(int id, const char* margin, char poison);

  Device& device_;
  bool has_margins_;
  // Of the blocks that have margins.
  std::map<void*, char> poisons_;
  bool saw_stray_write_ = false;
};

}  // namespace fluid2phi::checker
