#pragma once

#include "paddle/common/enforce.h"

namespace fluid2phi {

// An axis that a tensor does not have. Its code is InvalidArgument.
struct AxisError : common::enforce::EnforceNotMet {
  using EnforceNotMet::EnforceNotMet;
};

}  // namespace fluid2phi
