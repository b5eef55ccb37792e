#pragma once

#include "fluid2phi/emulator/cub_block.h"
#include "fluid2phi/emulator/cub_device.h"
#include "fluid2phi/emulator/cub_values.h"
