#pragma once

#include "paddle/fluid/platform/device_context.h"
