#include "paddle/phi/infermeta/shapes.h"

namespace phi {
DenseTensorMeta UnchangedInferMeta(const DenseTensorMeta& x) { return x; }

DenseTensorMeta InferMetaFromSize(const DenseTensorMeta& x, long size) {
  auto& dims = x.dims;
  DenseTensorMeta result(x.dtype, dims, x.layout);
  if (size > 0) result.dims = {size};
  if (result.dims[0] == dims[0]) result.lod = x.lod;
  return result;
}

DenseTensorMeta FlattenInferMeta(const DenseTensorMeta& x) {
  if (x.dims.size() == 1) return x;
  return InferMetaFromSize(x, product(x.dims));
}

DenseTensorMeta SumInferMeta(const DenseTensorMeta& x, DataType dtype) {
  return {dtype, {1}};
}

DenseTensorMeta ConcatInferMeta(const std::vector<DenseTensorMeta>& x) {
  long rows = 0;
  for (auto each : x) rows += each.dims[0];
  return DenseTensorMeta(x[0].dtype, {rows}, x.back().layout);
}

std::tuple<DenseTensorMeta, DenseTensorMeta> SwapInferMeta(const DenseTensorMeta& x,
                                                           const DenseTensorMeta& y) {
  return std::make_tuple(y, x);
}

DenseTensorMeta ShiftInferMeta(const DenseTensorMeta& x) {
  DenseTensorMeta result = x;
  result.offset = 4;
  return result;
}

DenseTensorMeta DoubleInferMeta(const DenseTensorMeta& x) {
  DenseTensorMeta result = x;
  result.dims[0] *= 2;
  return result;
}

DenseTensorMeta InlineInferMeta(const DenseTensorMeta& x) { return x; }
}  // namespace phi
