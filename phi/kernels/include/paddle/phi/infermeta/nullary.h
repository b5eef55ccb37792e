#pragma once

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/core/meta_tensor.h"

namespace phi {

void CreateInferMeta(const IntArray& shape, DataType dtype, MetaTensor* out,
                     MetaConfig config = MetaConfig());

}  // namespace phi
