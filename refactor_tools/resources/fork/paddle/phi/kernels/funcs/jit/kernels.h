// Paddle's build generates this, with a line for each kernel to link.
#pragma once

#include "paddle/phi/kernels/funcs/jit/helper.h"
#include "paddle/phi/kernels/funcs/jit/registry.h"
