#pragma once

#include <gflags/gflags.h>

#include "fluid2phi/carried/cudnn_helper.h"

DECLARE_bool(cudnn_deterministic);
