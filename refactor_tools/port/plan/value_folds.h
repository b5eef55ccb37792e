// Turns an attribute and the tensors that may replace it into one Scalar or
// IntArray, where no code of the operator can tell the difference.
#pragma once

#include "port/plan/program.h"

namespace fluid2phi {

// Changes the sites of the functions concerned. Operators that share such a
// function, and an operator and its gradients, fold together or not at all.
void FoldValueChoices(Program* program);

}  // namespace fluid2phi
