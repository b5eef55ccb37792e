#pragma once

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/core/meta_tensor.h"

namespace phi {

void UnchangedInferMeta(const MetaTensor& x, MetaTensor* out);
void CastInferMeta(const MetaTensor& x, DataType out_dtype, MetaTensor* out);
void LogicalNotInferMeta(const MetaTensor& x, MetaTensor* out);
void SetValueInferMeta(const MetaTensor& x, MetaTensor* out);

// In `shape`, 0 keeps the size that x has on that axis, and one -1 takes what
// is left.
void ReshapeInferMeta(const MetaTensor& x, const IntArray& shape,
                      MetaTensor* out, MetaConfig config = MetaConfig());
void FlattenInferMeta(const MetaTensor& x, int start_axis, int stop_axis,
                      MetaTensor* out);
// `xshape` holds no data: its shape is 0, then that of x.
void ReshapeWithXShapeInferMeta(const MetaTensor& x, const IntArray& shape,
                                MetaTensor* out, MetaTensor* xshape,
                                MetaConfig config = MetaConfig());
void FlattenWithXShapeInferMeta(const MetaTensor& x, int start_axis,
                                int stop_axis, MetaTensor* out,
                                MetaTensor* xshape);

// No axis means all. With no dtype, the first sums bool and integers as int64,
// and the second keeps the type.
void SumInferMeta(const MetaTensor& x, const IntArray& axis, DataType dtype,
                  bool keep_dim, MetaTensor* out,
                  MetaConfig config = MetaConfig());
void SumRawInferMeta(const MetaTensor& x, const IntArray& axis, bool keep_dim,
                     bool reduce_all, DataType dtype, MetaTensor* out,
                     MetaConfig config = MetaConfig());

}  // namespace phi
