// Paddle without MKL has OpenBLAS, whose functions have the same names.
#pragma once

#include <cblas.h>
