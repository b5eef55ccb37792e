#pragma once

#include "paddle/phi/core/utils/data_type.h"

namespace phi::dtype {

// The type of a complex type's parts; any other type is returned as it is.
inline DataType ToReal(DataType dtype) {
  return IsComplexType(dtype) ? ToRealType(dtype) : dtype;
}

// The complex type with such parts; any other type is returned as it is.
inline DataType ToComplex(DataType dtype) {
  const bool is_part = dtype == DataType::FLOAT32 || dtype == DataType::FLOAT64;
  return is_part ? ToComplexType(dtype) : dtype;
}

}  // namespace phi::dtype
