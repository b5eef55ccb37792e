#pragma once
#include "paddle/fluid/platform/errors.h"
#include "paddle/phi/core/dense_tensor.h"

namespace paddle {
namespace framework {
using Tensor = phi::DenseTensor;
using DDim = phi::DDim;
using phi::product;

inline phi::DenseTensor ReshapeToMatrix(const phi::DenseTensor& src, int axes) {
  if (axes != 1) throw platform::errors::InvalidArgument("one axis");
  phi::DenseTensor matrix = src;
  return matrix.Resize({src.dims()[0], phi::product(src.dims()) / src.dims()[0]});
}

inline DDim flatten_to_1d(const DDim& dims) { return {dims[0] * dims[1]}; }

inline void TensorCopySync(const Tensor& from, phi::Place, Tensor* to) { *to = from; }

template <typename T>
T GetValue(const Tensor* x) { return x->data<T>()[0]; }
}  // namespace framework
}  // namespace paddle
