// Read before every source. A port may count on these without naming them, and
// so gets the complex.h and float16.h of include/.
#pragma once

#include <glog/logging.h>

#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/common/complex.h"
#include "paddle/phi/common/float16.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/selected_rows.h"
#include "paddle/phi/core/utils/data_type.h"
#include "wrapper/checks.h"
#include "wrapper/registry.h"
