// Finds the uses that are right for CPU and GPU tensors only, and that a tensor
// of another device may reach.
#pragma once

#include "rewrite/plan/unparsed_code.h"

namespace fluid2phi {

std::vector<Problem> ReachedFromOtherDevices(const CallGraph& calls,
                                             const UnparsedCode& unparsed,
                                             const Devices& devices);

}  // namespace fluid2phi
