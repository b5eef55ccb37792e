// Operators include it for posix_memalign.
#pragma once

#include <cstdlib>

#include "paddle/fluid/memory/allocation/allocator.h"
