#pragma once

#ifdef PADDLE_WITH_CUDA
#include "fluid2phi/carried/launch_grids.h"
#endif
