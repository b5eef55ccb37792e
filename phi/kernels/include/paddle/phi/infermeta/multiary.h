#pragma once

#include <vector>

#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/meta_tensor.h"

namespace phi {

void ConcatInferMeta(const std::vector<const MetaTensor*>& x,
                     const Scalar& axis, MetaTensor* out,
                     MetaConfig config = MetaConfig());
// An entry of `out` may be null.
void UnchangedMultiInferMeta(const std::vector<const MetaTensor*>& x,
                             std::vector<MetaTensor*> out);

}  // namespace phi
