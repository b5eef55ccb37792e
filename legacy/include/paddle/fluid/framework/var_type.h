#pragma once

#include "paddle/fluid/framework/variable.h"
