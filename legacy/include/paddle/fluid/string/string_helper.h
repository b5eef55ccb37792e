#pragma once

#include "fluid2phi/carried/text.h"
#include "paddle/fluid/string/to_string.h"
