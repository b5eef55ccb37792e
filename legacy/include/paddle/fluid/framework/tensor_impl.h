#pragma once

#include "paddle/fluid/framework/tensor.h"
