// With a Paddle for the CPU, an operator that only has a CUDA kernel runs on an
// emulated GPU. Its tensors stay on the CPU, and are copied for each call.
#pragma once

#include <functional>

#include "wrapper/run.h"
#include "wrapper/tensors.h"

namespace wrapper {

bool IsEmulated(const Operator& op);
// Whether a call with inputs on `place` prefers the CUDA kernel.
inline bool MayUseGpu(const Operator& op, const phi::Place& place) {
  return IsGpu(place) || IsEmulated(op);
}
// For an operator whose CUDA kernel this build lacks.
[[noreturn]] void ThrowNeedsGpu(const Operator& op);

// Paddle, with the emulated GPU that libLIBRARY.so links as its GPU 0.
hosted::Host& EmulatingHost(const std::string& library);
// Moves the tensors to that GPU for `step`, and back. Throws if a kernel has a
// fault.
void OnEmulatedGpu(const std::string& op, std::vector<hosted::Tensor>* tensors,
                   const std::function<void()>& step);
// From now on, each call's GPU starts its random numbers from this seed.
void FixSeedOfEmulatedGpu(uint64_t seed);

}  // namespace wrapper
