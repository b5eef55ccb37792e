// Chooses between an operator's port and its original, and runs it.
#pragma once

#include "wrapper/run.h"

namespace wrapper {

// As python/routing.py numbers them.
enum class Route { kAuto, kLegacy, kPhi, kShadow };

bool HasBothVersions(const Operator& op);
// It only bears on an operator that has.
void SetRoute(const Operator& op, Route route);
// Whether a run of it may go to its original.
bool MayRunOriginal(const Operator& op, const phi::Place& place);
// On the GPU if the operator has kernels for it, and else on the CPU.
bool HasKernel(const Operator& op, phi::DataType dtype);

// These two fill in the run's outputs. The second gives only their shapes and
// types, as when a program is built.
void Execute(const Run& run, const phi::Place& place);
void Describe(const Run& run);

}  // namespace wrapper
