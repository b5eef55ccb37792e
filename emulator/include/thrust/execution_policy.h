// fluid's headers include this, so it is empty where Thrust is not installed.
#pragma once

#if __has_include_next(<thrust/execution_policy.h>)
#include_next <thrust/execution_policy.h>

#include "fluid2phi/emulator/thrust_streams.h"
#endif
