// Makes the legacy runtime take its memory and its random numbers from Paddle.
#pragma once

#include <memory>

#include "paddle/phi/core/dense_tensor.h"
#include "wrapper/hosted_interface.h"

namespace hosted {

// Once, before anything runs.
void TakeResourcesFrom(Host* host);
// Returns the place, ready for a run.
phi::Place UseDevice(int gpu);

// Both share the memory. The first gives null for none.
std::shared_ptr<phi::Allocation> HolderOf(const Memory& memory);
Memory MemoryOf(const phi::DenseTensor& tensor);

}  // namespace hosted
