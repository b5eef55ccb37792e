// phi's optional under Boost's name, so that a port needs no Boost.
#pragma once

#include "paddle/utils/optional.h"

namespace boost {
using ::paddle::none;
using ::paddle::optional;
}  // namespace boost
