#include "paddle/phi/infermeta/unary.h"

#include <algorithm>

#include "fluid2phi/internal/arithmetic_kind.h"
#include "funcs/shapes.h"
#include "paddle/phi/core/infermeta_utils.h"

namespace phi {
namespace {

namespace kernels = fluid2phi::kernels;

// Sequences are made of rows, so they survive as long as the rows do.
void SetReshaped(const MetaTensor& x, const DDim& dims, MetaTensor* out) {
  const DDim before = x.dims();
  out->set_dims(dims);
  out->set_dtype(x.dtype());
  out->set_layout(x.layout());
  if (before.size() > 0 && dims.size() > 0 && before[0] == dims[0])
    out->share_lod(x);
}

void SetXShape(const MetaTensor& x, MetaTensor* xshape) {
  if (xshape == nullptr) return;
  const DDim dims = x.dims();
  int64_t sizes[DDim::kMaxRank + 1] = {};
  std::copy_n(dims.Get(), std::max(dims.size(), 0), sizes + 1);
  xshape->set_dims({sizes, dims.size() + 1});
  xshape->set_dtype(x.dtype());
  xshape->share_lod(x);
}

DDim Reshaped(const DDim& from, const DDim& wanted) {
  const auto mismatch = [&] {
    return errors::InvalidArgument("Cannot reshape %s into %s.", from.to_str(),
                                   wanted.to_str());
  };
  DDim dims = wanted;
  int open_axis = -1;
  int64_t taken = 1;
  for (int axis = 0; axis < dims.size(); ++axis) {
    if (dims[axis] == -1) {
      PADDLE_ENFORCE(open_axis < 0,
                     errors::InvalidArgument("Only one size of %s can be -1.",
                                             wanted.to_str()));
      open_axis = axis;
      continue;
    }
    PADDLE_ENFORCE(dims[axis] >= 0, mismatch());
    // Of an empty tensor, 0 is a size.
    if (dims[axis] == 0 && product(from) != 0) {
      PADDLE_ENFORCE(axis < from.size(), mismatch());
      dims[axis] = from[axis];
    }
    PADDLE_ENFORCE(!__builtin_mul_overflow(taken, dims[axis], &taken),
                   mismatch());
  }
  if (contain_unknown_dim(from)) return dims;
  if (open_axis < 0) {
    PADDLE_ENFORCE(taken == product(from), mismatch());
  } else {
    PADDLE_ENFORCE(taken > 0 && product(from) % taken == 0, mismatch());
    dims[open_axis] = product(from) / taken;
  }
  return dims;
}

}  // namespace

void UnchangedInferMeta(const MetaTensor& x, MetaTensor* out) {
  out->share_meta(x);
}

void CastInferMeta(const MetaTensor& x, DataType out_dtype, MetaTensor* out) {
  out->share_meta(x);
  out->set_dtype(out_dtype);
}

void LogicalNotInferMeta(const MetaTensor& x, MetaTensor* out) {
  CastInferMeta(x, DataType::BOOL, out);
}

void SetValueInferMeta(const MetaTensor& x, MetaTensor* out) {
  out->share_meta(x);
}

void ReshapeInferMeta(const MetaTensor& x, const IntArray& shape,
                      MetaTensor* out, MetaConfig config) {
  const DDim wanted = make_ddim(shape.GetData());
  // There each -1 is a placeholder, and not "what is left".
  const bool unknown = shape.FromTensor() && !config.is_runtime;
  SetReshaped(x, unknown ? wanted : Reshaped(x.dims(), wanted), out);
}

void FlattenInferMeta(const MetaTensor& x, int start_axis, int stop_axis,
                      MetaTensor* out) {
  const DDim from = x.dims().size() == 0 ? DDim{1} : x.dims();
  const int first = kernels::AxisIn(start_axis, from.size());
  const int last = kernels::AxisIn(stop_axis, from.size());
  PADDLE_ENFORCE(first <= last, errors::InvalidArgument(
                                    "start_axis %d comes after stop_axis %d.",
                                    start_axis, stop_axis));
  const DDim merged = slice_ddim(from, first, last + 1);
  DDim dims = slice_ddim(from, 0, from.size() - (last - first));
  dims[first] = contain_unknown_dim(merged) ? -1 : product(merged);
  for (int axis = first + 1; axis < dims.size(); ++axis)
    dims[axis] = from[axis + last - first];
  SetReshaped(x, dims, out);
}

void ReshapeWithXShapeInferMeta(const MetaTensor& x, const IntArray& shape,
                                MetaTensor* out, MetaTensor* xshape,
                                MetaConfig config) {
  SetXShape(x, xshape);
  ReshapeInferMeta(x, shape, out, config);
}

void FlattenWithXShapeInferMeta(const MetaTensor& x, int start_axis,
                                int stop_axis, MetaTensor* out,
                                MetaTensor* xshape) {
  SetXShape(x, xshape);
  FlattenInferMeta(x, start_axis, stop_axis, out);
}

void SumInferMeta(const MetaTensor& x, const IntArray& axis, DataType dtype,
                  bool keep_dim, MetaTensor* out, MetaConfig config) {
  const bool widen = dtype == DataType::UNDEFINED &&
                     !fluid2phi::internal::IsInexact(x.dtype());
  SumRawInferMeta(x, axis, keep_dim, /*reduce_all=*/false,
                  widen ? DataType::INT64 : dtype, out, config);
}

void SumRawInferMeta(const MetaTensor& x, const IntArray& axis, bool keep_dim,
                     bool reduce_all, DataType dtype, MetaTensor* out,
                     MetaConfig config) {
  const DDim from = x.dims();
  if (axis.FromTensor() && !config.is_runtime && !reduce_all) {
    const int dropped = keep_dim ? 0 : std::min<int>(axis.size(), from.size());
    out->set_dims(make_ddim(std::vector<int64_t>(from.size() - dropped, -1)));
  } else {
    const kernels::AxisSet summed =
        kernels::SummedAxes(axis, reduce_all, from.size());
    out->set_dims(kernels::SummedShape(from, summed, keep_dim));
    if (!summed[0]) out->share_lod(x);
  }
  out->set_dtype(dtype == DataType::UNDEFINED ? x.dtype() : dtype);
  out->set_layout(x.layout());
}

}  // namespace phi

PD_REGISTER_INFER_META_FN(bitwise_not, phi::UnchangedInferMeta);
PD_REGISTER_INFER_META_FN(cast, phi::CastInferMeta);
PD_REGISTER_INFER_META_FN(exp, phi::UnchangedInferMeta);
PD_REGISTER_INFER_META_FN(flatten, phi::FlattenInferMeta);
PD_REGISTER_INFER_META_FN(flatten_with_xshape, phi::FlattenWithXShapeInferMeta);
PD_REGISTER_INFER_META_FN(indexed_put, phi::SetValueInferMeta);
PD_REGISTER_INFER_META_FN(logical_not, phi::LogicalNotInferMeta);
PD_REGISTER_INFER_META_FN(reshape, phi::ReshapeInferMeta);
PD_REGISTER_INFER_META_FN(reshape_with_xshape, phi::ReshapeWithXShapeInferMeta);
PD_REGISTER_INFER_META_FN(scale, phi::UnchangedInferMeta);
PD_REGISTER_INFER_META_FN(scale_sr, phi::UnchangedInferMeta);
PD_REGISTER_INFER_META_FN(set_value, phi::SetValueInferMeta);
PD_REGISTER_INFER_META_FN(set_value_with_tensor, phi::SetValueInferMeta);
PD_REGISTER_INFER_META_FN(sign, phi::UnchangedInferMeta);
PD_REGISTER_INFER_META_FN(sum, phi::SumInferMeta);
PD_REGISTER_INFER_META_FN(sum_raw, phi::SumRawInferMeta);
