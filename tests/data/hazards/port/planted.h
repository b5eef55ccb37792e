// This port is right, except for the fault that PLANTED_FAULT names. So one build
// serves all faults.
#pragma once

#include <cstdlib>
#include <string_view>

#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/infermeta_utils.h"
#include "paddle/phi/core/kernel_registry.h"
#include "paddle/phi/core/selected_rows.h"
#include "paddle/phi/core/tensor_utils.h"

namespace hazards {

using phi::DenseTensor;
using phi::MetaTensor;

inline bool Planted(std::string_view fault) {
  const char* name = std::getenv("PLANTED_FAULT");
  return name != nullptr && fault == name;
}

}  // namespace hazards
