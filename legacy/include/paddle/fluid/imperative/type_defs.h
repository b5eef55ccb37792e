#pragma once

#include "paddle/fluid/framework/type_defs.h"
