#pragma once

// Code that calls cuBLAS counts on this for its complex scalars.
#include <thrust/complex.h>

#include "fluid2phi/internal/cublas_names.h"
