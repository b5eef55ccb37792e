#pragma once

#include "paddle/phi/kernels/funcs/eigen/common.h"
