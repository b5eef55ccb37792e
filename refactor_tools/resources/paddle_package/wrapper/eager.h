// Runs an operator in eager mode. Paddle's dispatch takes longer than most
// small kernels, so the operator is run directly. Only if a gradient is wanted
// does a custom operator follow, which hands the results to autograd.
#pragma once

#include <vector>

#include "wrapper/python_values.h"
#include "wrapper/run.h"

namespace wrapper {

// `inputs` are the Python tensors of the run's input entries, in order. Returns
// one for each output entry, or None for a null one.
python::Objects RunEagerly(const Run& run, const python::Objects& inputs);

}  // namespace wrapper
