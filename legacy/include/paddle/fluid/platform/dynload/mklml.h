// Paddle without MKL has OpenBLAS, whose functions have the same names.
#pragma once

#if defined(PADDLE_WITH_MKLML) && __has_include(<mkl.h>) && \
    __has_include_next("paddle/fluid/platform/dynload/mklml.h")
// A tree that is read with this switch loads MKL by its own header, and the
// two libraries' headers exclude each other.
#undef PADDLE_USE_OPENBLAS
#include_next "paddle/fluid/platform/dynload/mklml.h"
#else
#include <cblas.h>
#endif
