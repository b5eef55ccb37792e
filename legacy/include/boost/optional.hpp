// Paddle's build gave every operator Boost. Where it is not installed, this stands
// in for the header.
#pragma once

#if __has_include_next(<boost/optional.hpp>)
#include_next <boost/optional.hpp>
#else
#include "paddle/utils/optional.h"

namespace boost {
using ::paddle::none;
using ::paddle::optional;
}  // namespace boost
#endif
