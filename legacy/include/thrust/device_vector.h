// The toolkit's, with the algorithms that CUDA 10's brought along.
#pragma once

#include_next <thrust/device_vector.h>

#include <thrust/count.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/sort.h>
