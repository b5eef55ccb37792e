#pragma once
#include <tuple>

#include "paddle/phi/core/dense_tensor.h"

namespace phi {
DenseTensorMeta UnchangedInferMeta(const DenseTensorMeta& x);
DenseTensorMeta InferMetaFromSize(const DenseTensorMeta& x, long size);
DenseTensorMeta FlattenInferMeta(const DenseTensorMeta& x);
DenseTensorMeta SumInferMeta(const DenseTensorMeta& x, DataType dtype = DataType::INT64);
DenseTensorMeta ConcatInferMeta(const std::vector<DenseTensorMeta>& x);
std::tuple<DenseTensorMeta, DenseTensorMeta> SwapInferMeta(const DenseTensorMeta& x,
                                                           const DenseTensorMeta& y);
// These three have no MetaTensor form.
DenseTensorMeta ShiftInferMeta(const DenseTensorMeta& x);
DenseTensorMeta DoubleInferMeta(const DenseTensorMeta& x);
DenseTensorMeta InlineInferMeta(const DenseTensorMeta& x);
}  // namespace phi
