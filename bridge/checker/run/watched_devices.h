// The devices besides the CPU, as a check sees them: their fresh memory is
// poisoned, and copies between them and the host are noted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/case.h"
#include "fluid2phi/emulated_gpu.h"
#include "paddle/phi/common/place.h"

namespace fluid2phi::checker {

// A check on the CPU gets emulated GPUs and NPUs; one on a GPU, those that its
// libraries installed.
void InstallWatchedDevices(const phi::Place& kernel_place);
// Has no effect unless kernels run on the emulated GPU.
void ApplySchedule(const GpuSchedule& schedule);
// The crash that replaces a run's outcome, if the kernels' GPU shows one. Its
// kind is empty if this process can launch nothing more.
std::optional<Outcome> TakeGpuFault(const Outcome& outcome);
// Where an input may lie, away from the kernel.
std::vector<std::string> OtherPlaces(const phi::Place& kernel_place);

// The source of each such copy since the last call.
std::vector<const void*> TakeTransfers();

}  // namespace fluid2phi::checker
