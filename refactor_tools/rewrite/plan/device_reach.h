// Finds the uses that are right for CPU and GPU tensors only, and that a tensor
// of another device may reach.
#pragma once

#include "rewrite/plan/unseen_code.h"

namespace fluid2phi {

std::vector<Problem> ReachedFromOtherDevices(const CallGraph& calls,
                                             const Unseen& unseen,
                                             const Devices& devices);

}  // namespace fluid2phi
