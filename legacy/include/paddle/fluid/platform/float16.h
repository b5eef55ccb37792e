#pragma once

#include "fluid2phi/internal/dialect.h"
#include "fluid2phi/internal/fluid_half_formats.h"
#include "paddle/phi/common/data_type.h"

#ifdef FLUID2PHI_SINCE_2_3
namespace paddle::platform {
using ::phi::dtype::float16;
using ::phi::dtype::raw_uint16_to_float16;
}  // namespace paddle::platform
#else
FLUID2PHI_DEFINE_SHORT_FLOAT(paddle::platform, float16, FluidHalfFormat)

template <>
struct phi::CppTypeToDataType<paddle::platform::float16>
    : phi::CppTypeToDataType<phi::dtype::float16> {};
#endif
