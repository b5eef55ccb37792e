#pragma once

#include "paddle/fluid/platform/gpu_info.h"
