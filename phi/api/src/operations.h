#pragma once

#include "fluid2phi/internal/operation_list.h"
#include "op_call.h"

// Each is named as its kernel is.
namespace fluid2phi::operations {

#define FLUID2PHI_DECLARE(name) extern const Operation name;
FLUID2PHI_FOR_EACH_UNARY_OPERATION(FLUID2PHI_DECLARE)
FLUID2PHI_FOR_EACH_BINARY_OPERATION(FLUID2PHI_DECLARE)
#undef FLUID2PHI_DECLARE

extern const Operation full, cast, scale, reshape, flatten, sum, matmul, concat;

// The attributes of each begin with the six of the slices.
inline constexpr size_t kSliceAttributes = 6;
extern const Operation indexed_get, indexed_put, set_value,
    set_value_with_tensor;

}  // namespace fluid2phi::operations
