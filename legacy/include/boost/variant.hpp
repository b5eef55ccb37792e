// Boost's own variant would collide with the one that the runtime declares.
#pragma once

#include "paddle/fluid/platform/variant.h"
