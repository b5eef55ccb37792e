#pragma once

#include "fluid2phi/carried/tile_indices.h"
