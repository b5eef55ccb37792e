// CUDA for a host compiler.
#pragma once

#include "fluid2phi/emulator/atomics.h"
#include "fluid2phi/emulator/keywords.h"
#include "fluid2phi/emulator/launch.h"
#include "fluid2phi/emulator/math_intrinsics.h"
#include "fluid2phi/emulator/runtime_api.h"
#include "fluid2phi/emulator/thread_groups.h"
#include "fluid2phi/emulator/vector_types.h"
