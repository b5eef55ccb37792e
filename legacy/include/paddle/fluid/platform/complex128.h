#pragma once

#include "paddle/fluid/platform/complex.h"
