// Only cuRAND's device functions, which need no library, are offered.
#pragma once

#include <curand_kernel.h>
