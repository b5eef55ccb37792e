// fluid's headers bring the newer API along. Old toolkits let a file have both,
// and its calls then meant the newer one's; today's refuse that.
#pragma once

#include <cublas_v2.h>
