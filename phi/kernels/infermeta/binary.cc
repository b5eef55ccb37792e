#include "paddle/phi/infermeta/binary.h"

#include <algorithm>

#include "funcs/shapes.h"
#include "paddle/phi/core/infermeta_utils.h"

namespace phi {
namespace {

namespace kernels = fluid2phi::kernels;

void SetLikeX(const MetaTensor& x, const MetaTensor& y, const DDim& dims,
              MetaTensor* out) {
  PADDLE_ENFORCE(
      x.dtype() == y.dtype(),
      errors::InvalidArgument("x holds %s but y holds %s: cast one of them.",
                              x.dtype(), y.dtype()));
  out->set_dims(dims);
  out->set_dtype(x.dtype());
  out->set_layout(x.layout());
  out->share_lod(x);
}

DDim BatchOf(const DDim& dims) {
  return slice_ddim(dims, 0, std::max(dims.size() - 2, 0));
}

}  // namespace

void ElementwiseInferMeta(const MetaTensor& x, const MetaTensor& y,
                          MetaTensor* out) {
  SetLikeX(x, y, kernels::BroadcastShapes(x.dims(), y.dims()), out);
}

void ElementwiseRawInferMeta(const MetaTensor& x, const MetaTensor& y, int axis,
                             MetaTensor* out, MetaConfig /*config*/) {
  const DDim a = x.dims();
  const DDim b = y.dims();
  SetLikeX(x, y,
           kernels::BroadcastShapes(kernels::StartingAt(axis, a, b),
                                    kernels::StartingAt(axis, b, a)),
           out);
}

void CompareInferMeta(const MetaTensor& x, const MetaTensor& y,
                      MetaTensor* out) {
  ElementwiseInferMeta(x, y, out);
  out->set_dtype(DataType::BOOL);
}

void LogicalBinaryInferMeta(const MetaTensor& x, const MetaTensor& y,
                            MetaTensor* out) {
  CompareInferMeta(x, y, out);
}

void DotInferMeta(const MetaTensor& x, const MetaTensor& y, MetaTensor* out) {
  const DDim a = x.dims();
  const DDim b = y.dims();
  PADDLE_ENFORCE((a.size() == 1 || a.size() == 2) && a.size() == b.size(),
                 errors::InvalidArgument("dot takes two vectors or two batches "
                                         "of vectors, not shapes %s and %s.",
                                         a.to_str(), b.to_str()));
  DDim dims = a;
  for (int axis = 0; axis < a.size(); ++axis)
    dims[axis] = kernels::SameSize(a[axis], b[axis], "multiplied", a, b);
  dims[dims.size() - 1] = 1;
  SetLikeX(x, y, dims, out);
}

void MatmulInferMeta(const MetaTensor& x, const MetaTensor& y, bool trans_x,
                     bool trans_y, MetaTensor* out) {
  const DDim a = x.dims();
  const DDim b = y.dims();
  PADDLE_ENFORCE(
      a.size() > 0 && b.size() > 0,
      errors::InvalidArgument(
          "matmul needs at least one axis on each side, not shapes %s and %s.",
          a.to_str(), b.to_str()));
  const int64_t a_inner = a[a.size() - (trans_x && a.size() > 1 ? 2 : 1)];
  const int64_t b_inner = b[b.size() - (trans_y || b.size() == 1 ? 1 : 2)];
  kernels::SameSize(a_inner, b_inner, "multiplied", a, b);

  const DDim batch = kernels::BroadcastShapes(BatchOf(a), BatchOf(b));
  int64_t sizes[DDim::kMaxRank] = {};
  int64_t* end = std::copy_n(batch.Get(), batch.size(), sizes);
  if (a.size() > 1) *end++ = a[a.size() - (trans_x ? 1 : 2)];
  if (b.size() > 1) *end++ = b[b.size() - (trans_y ? 2 : 1)];
  SetLikeX(x, y, {sizes, static_cast<int>(end - sizes)}, out);
}

}  // namespace phi

PD_REGISTER_INFER_META_FN(add, phi::ElementwiseInferMeta);
PD_REGISTER_INFER_META_FN(add_raw, phi::ElementwiseRawInferMeta);
PD_REGISTER_INFER_META_FN(subtract, phi::ElementwiseInferMeta);
PD_REGISTER_INFER_META_FN(subtract_raw, phi::ElementwiseRawInferMeta);
PD_REGISTER_INFER_META_FN(multiply, phi::ElementwiseInferMeta);
PD_REGISTER_INFER_META_FN(multiply_raw, phi::ElementwiseRawInferMeta);
PD_REGISTER_INFER_META_FN(divide, phi::ElementwiseInferMeta);
PD_REGISTER_INFER_META_FN(divide_raw, phi::ElementwiseRawInferMeta);
PD_REGISTER_INFER_META_FN(bitwise_and, phi::ElementwiseInferMeta);
PD_REGISTER_INFER_META_FN(bitwise_or, phi::ElementwiseInferMeta);
PD_REGISTER_INFER_META_FN(bitwise_xor, phi::ElementwiseInferMeta);
PD_REGISTER_INFER_META_FN(logical_and, phi::LogicalBinaryInferMeta);
PD_REGISTER_INFER_META_FN(logical_or, phi::LogicalBinaryInferMeta);
PD_REGISTER_INFER_META_FN(logical_xor, phi::LogicalBinaryInferMeta);
PD_REGISTER_INFER_META_FN(equal, phi::CompareInferMeta);
PD_REGISTER_INFER_META_FN(not_equal, phi::CompareInferMeta);
PD_REGISTER_INFER_META_FN(less_than, phi::CompareInferMeta);
PD_REGISTER_INFER_META_FN(less_equal, phi::CompareInferMeta);
PD_REGISTER_INFER_META_FN(greater_than, phi::CompareInferMeta);
PD_REGISTER_INFER_META_FN(greater_equal, phi::CompareInferMeta);
PD_REGISTER_INFER_META_FN(dot, phi::DotInferMeta);
PD_REGISTER_INFER_META_FN(matmul, phi::MatmulInferMeta);
