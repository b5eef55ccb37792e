// The toolkit's CUB, with what it has dropped since the operators were written.
#pragma once

#include_next <cub/cub.cuh>

#include "fluid2phi/toolkit/old_cub.h"
