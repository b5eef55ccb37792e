#pragma once

#include "paddle/fluid/framework/data_type.h"
