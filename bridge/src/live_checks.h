// What fluid2phi/shadow.h adds to a run of an operator.
#pragma once

#include "fluid2phi/kernel_run.h"

namespace fluid2phi {

// Counts the run, and says whether it is in the sample.
bool IsShadowed(const std::string& op_type);
// Runs the port on copies, then the fluid kernel, and compares the two.
void RunWithShadow(KernelRun* run);

void RecordIfAsked(const KernelRun& run);

}  // namespace fluid2phi
