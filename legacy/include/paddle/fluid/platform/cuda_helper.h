#pragma once

#include "paddle/fluid/platform/device_context.h"
#include "paddle/fluid/platform/enforce.h"
