#pragma once

#include "fluid2phi/internal/short_float.h"

FLUID2PHI_DEFINE_SHORT_FLOAT(phi::dtype, float16, HalfFormat)
