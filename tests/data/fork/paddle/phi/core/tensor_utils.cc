#include "paddle/phi/core/tensor_utils.h"

#include "paddle/phi/core/errors.h"

namespace phi {
DenseTensor ReshapeToMatrix(const DenseTensor& tensor, int leading) {
  if (leading != 1) throw errors::InvalidArgument("Only one leading axis is supported.");
  DenseTensor matrix = tensor;
  return matrix.Resize({tensor.dims()[0], product(tensor.dims()) / tensor.dims()[0]});
}

DDim flatten_to_1d(const DDim& dims) { return {dims[0] + dims[1]}; }
}  // namespace phi
