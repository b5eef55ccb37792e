#pragma once

#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::internal {

inline bool IsFloatingPoint(phi::DataType dtype) {
  return dtype == phi::DataType::FLOAT16 || dtype == phi::DataType::BFLOAT16 ||
         dtype == phi::DataType::FLOAT32 || dtype == phi::DataType::FLOAT64;
}

inline bool IsInexact(phi::DataType dtype) {
  return IsFloatingPoint(dtype) || phi::IsComplexType(dtype);
}

}  // namespace fluid2phi::internal
