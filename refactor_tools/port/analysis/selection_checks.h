// Finds the checks that GetExpectedKernelType makes while it picks a kernel.
#pragma once

#include "syntax/unit.h"

namespace fluid2phi {

// Adds nothing if the method cannot throw.
void ReadSelectionChecks(const clang::CXXMethodDecl& method, Unit* unit,
                         OperatorChecks* checks);

}  // namespace fluid2phi
