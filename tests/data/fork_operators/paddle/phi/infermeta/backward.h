#pragma once

#include "paddle/phi/core/meta_tensor.h"
