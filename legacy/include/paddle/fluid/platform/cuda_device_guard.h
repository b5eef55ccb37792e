#pragma once

#ifdef PADDLE_WITH_CUDA
#include "fluid2phi/carried/device_guard.h"
#endif
