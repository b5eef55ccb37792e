#pragma once

#include "cuda_runtime.h"

using cuFloatComplex = float2;
using cuComplex = float2;
using cuDoubleComplex = double2;
