#pragma once

#include "fluid2phi/internal/dialect.h"
#include "fluid2phi/internal/fluid_half_formats.h"
#include "paddle/phi/common/data_type.h"

#ifdef FLUID2PHI_SINCE_2_3
namespace paddle::platform {
using ::phi::dtype::bfloat16;
}  // namespace paddle::platform
#else
FLUID2PHI_DEFINE_SHORT_FLOAT(paddle::platform, bfloat16, FluidBrainFormat)

template <>
struct phi::CppTypeToDataType<paddle::platform::bfloat16>
    : phi::CppTypeToDataType<phi::dtype::bfloat16> {};
#endif
