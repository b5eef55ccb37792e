#pragma once

#include "fluid2phi/internal/short_float.h"

FLUID2PHI_DEFINE_SHORT_FLOAT(phi::dtype, bfloat16, BrainFormat)
