#pragma once

#include "paddle/phi/core/utils/data_type.h"

namespace phi::dtype {

// The type of a complex type's parts; any other type is returned as it is.
inline DataType ToReal(DataType dtype) {
  return IsComplexType(dtype) ? ToRealType(dtype) : dtype;
}

}  // namespace phi::dtype
