// The InferMeta functions in their old form, which returns the result. Each
// calls the one that takes MetaTensors.
#pragma once

#include <vector>

#include "fluid2phi/value_infer_meta.h"
#include "paddle/phi/infermeta/binary.h"
#include "paddle/phi/infermeta/multiary.h"
#include "paddle/phi/infermeta/nullary.h"
#include "paddle/phi/infermeta/unary.h"

namespace pten {

using ::phi::DataType;
using ::phi::DenseTensorMeta;

inline DenseTensorMeta CreateInferMeta(const phi::IntArray& shape,
                                       DataType dtype) {
  return ::fluid2phi::InferMetaByValue(phi::CreateInferMeta, shape, dtype);
}
inline DenseTensorMeta UnchangedInferMeta(const DenseTensorMeta& x) {
  return ::fluid2phi::InferMetaByValue(phi::UnchangedInferMeta, x);
}
inline DenseTensorMeta CastInferMeta(const DenseTensorMeta& x,
                                     DataType out_dtype) {
  return ::fluid2phi::InferMetaByValue(phi::CastInferMeta, x, out_dtype);
}
inline DenseTensorMeta ReshapeInferMeta(const DenseTensorMeta& x,
                                        const phi::IntArray& shape) {
  return ::fluid2phi::InferMetaByValue(phi::ReshapeInferMeta, x, shape);
}
inline DenseTensorMeta FlattenInferMeta(const DenseTensorMeta& x,
                                        int start_axis, int stop_axis) {
  return ::fluid2phi::InferMetaByValue(phi::FlattenInferMeta, x, start_axis,
                                       stop_axis);
}
inline DenseTensorMeta ElementwiseInferMeta(const DenseTensorMeta& x,
                                            const DenseTensorMeta& y,
                                            int axis) {
  return ::fluid2phi::InferMetaByValue(phi::ElementwiseRawInferMeta, x, y,
                                       axis);
}
inline DenseTensorMeta DotInferMeta(const DenseTensorMeta& x,
                                    const DenseTensorMeta& y) {
  return ::fluid2phi::InferMetaByValue(phi::DotInferMeta, x, y);
}
inline DenseTensorMeta MatmulInferMeta(const DenseTensorMeta& x,
                                       const DenseTensorMeta& y, bool trans_x,
                                       bool trans_y) {
  return ::fluid2phi::InferMetaByValue(phi::MatmulInferMeta, x, y, trans_x,
                                       trans_y);
}
inline DenseTensorMeta ConcatInferMeta(const std::vector<DenseTensorMeta>& x,
                                       const phi::Scalar& axis) {
  return ::fluid2phi::InferMetaByValue(phi::ConcatInferMeta, x, axis);
}

}  // namespace pten
