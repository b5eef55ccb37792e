// Makes memory that a kernel never wrote, or does not own, recognisable.
#pragma once

#include <cstdint>
#include <string>

#include "cases/case.h"

namespace fluid2phi::checker {

// Inputs are small, so anything larger comes from an absurd attribute.
inline constexpr size_t kDefaultTensorBytes = 4 << 20;

struct MemorySettings {
  uint8_t poison = kFirstPoison;
  // Whether a tensor starts right behind an unreadable page, or ends at one.
  bool guard_below = false;
  // Whether large numbers follow each heap block. Its poisons are tiny as
  // floats, so a kernel that rounds what it reads there cannot tell them apart.
  bool loud_heap_slack = false;
  size_t max_tensor_bytes = kDefaultTensorBytes;
};

// From now on, tensors on the CPU lie between unreadable pages.
void InstallGuardedHost();
// Fresh memory gets the poison: tensors, the heap, and the stack below here.
void ApplyMemorySettings(const MemorySettings& settings);
const MemorySettings& CurrentMemorySettings();
// Unlimited until settings are applied.
size_t MaxHeapBlockBytes();
// Throws ResourceExhausted.
void CheckTensorSize(size_t size);

// Gives the tensor that starts at `data` a name, such as "input X".
void NameMemory(const void* data, const std::string& name);
// "past the end of input X", if `address` is in the guard of a tensor.
std::string DescribeGuard(const void* address);
// For signal handlers.
bool IsInGuard(const void* address);

}  // namespace fluid2phi::checker
