// Paddle's build generates this, with a line for each kernel to link.
#pragma once

#include "paddle/fluid/operators/jit/helper.h"
#include "paddle/fluid/operators/jit/registry.h"
