#pragma once

#include "paddle/common/ddim.h"

namespace phi {
using ::common::Dim;
using ::common::make_dim;
}  // namespace phi
