#pragma once

#include "paddle/fluid/platform/dynload/mklml.h"
