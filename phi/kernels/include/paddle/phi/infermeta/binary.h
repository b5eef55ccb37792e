#pragma once

#include "paddle/phi/core/meta_tensor.h"

namespace phi {

void ElementwiseInferMeta(const MetaTensor& x, const MetaTensor& y,
                          MetaTensor* out);
// The input of lower rank starts at `axis` of the other; -1 aligns their ends.
void ElementwiseRawInferMeta(const MetaTensor& x, const MetaTensor& y, int axis,
                             MetaTensor* out, MetaConfig config = MetaConfig());
void CompareInferMeta(const MetaTensor& x, const MetaTensor& y,
                      MetaTensor* out);
void LogicalBinaryInferMeta(const MetaTensor& x, const MetaTensor& y,
                            MetaTensor* out);

// Two vectors give shape [1], and two batches of B vectors [B, 1].
void DotInferMeta(const MetaTensor& x, const MetaTensor& y, MetaTensor* out);
void MatmulInferMeta(const MetaTensor& x, const MetaTensor& y, bool trans_x,
                     bool trans_y, MetaTensor* out);

}  // namespace phi
