#include "paddle/phi/infermeta/multiary.h"

#include <algorithm>

#include "fluid2phi/indexing.h"
#include "funcs/picks.h"
#include "funcs/shapes.h"
#include "funcs/slices.h"
#include "paddle/phi/core/infermeta_utils.h"

namespace phi {

namespace kernels = fluid2phi::kernels;

void ConcatInferMeta(const std::vector<const MetaTensor*>& x,
                     const Scalar& axis, MetaTensor* out, MetaConfig config) {
  PADDLE_ENFORCE(!x.empty(),
                 errors::InvalidArgument("concat needs at least one tensor."));
  PADDLE_ENFORCE(std::count(x.begin(), x.end(), nullptr) == 0,
                 errors::NotFound("An input of concat is absent."));
  const MetaTensor& first = *x.front();
  DDim dims = first.dims();
  PADDLE_ENFORCE(
      dims.size() > 0,
      errors::InvalidArgument("Tensors without axes cannot be concatenated."));
  const bool axis_unknown = axis.FromTensor() && !config.is_runtime;
  const int joined =
      axis_unknown ? 0 : kernels::AxisIn(axis.to<int64_t>(), dims.size());
  if (axis_unknown) std::fill_n(dims.GetMutable(), dims.size(), -1);

  for (size_t i = 1; i < x.size(); ++i) {
    const DDim next = x[i]->dims();
    PADDLE_ENFORCE(x[i]->dtype() == first.dtype(),
                   errors::InvalidArgument(
                       "Input %d of concat holds %s, but the first holds %s.",
                       i, x[i]->dtype(), first.dtype()));
    PADDLE_ENFORCE(
        next.size() == dims.size(),
        errors::InvalidArgument(
            "Shapes %s and %s cannot be concatenated: their ranks differ.",
            first.dims().to_str(), next.to_str()));
    for (int each = 0; each < dims.size() && !axis_unknown; ++each) {
      if (each == joined) {
        dims[each] =
            dims[each] < 0 || next[each] < 0 ? -1 : dims[each] + next[each];
      } else {
        dims[each] = kernels::SameSize(dims[each], next[each], "concatenated",
                                       first.dims(), next);
      }
    }
  }
  out->set_dims(dims);
  out->set_dtype(first.dtype());
  out->set_layout(first.layout());
  out->share_lod(first);
}

void UnchangedMultiInferMeta(const std::vector<const MetaTensor*>& x,
                             std::vector<MetaTensor*> out) {
  PADDLE_ENFORCE_EQ(out.size(), x.size(),
                    errors::InvalidArgument(
                        "Each input needs one output, which may be absent."));
  for (size_t i = 0; i < x.size(); ++i) {
    PADDLE_ENFORCE_NOT_NULL(x[i], errors::NotFound("Input %d is absent.", i));
    if (out[i] != nullptr) out[i]->share_meta(*x[i]);
  }
}

}  // namespace phi

void fluid2phi::IndexedGetInferMeta(
    const phi::MetaTensor& x,
    const std::vector<const phi::MetaTensor*>& indices,
    const phi::IntArray& starts, const phi::IntArray& ends,
    const phi::IntArray& steps, const std::vector<int64_t>& axes,
    const std::vector<int64_t>& decrease_axes,
    const std::vector<int64_t>& none_axes,
    const std::vector<int64_t>& index_axes, int result_axis,
    phi::MetaTensor* out) {
  std::vector<kernels::View> index_shapes;
  index_shapes.reserve(indices.size());
  for (const phi::MetaTensor* index : indices)
    index_shapes.push_back(kernels::ShapeOnly(index->dims(), index->dtype()));
  const kernels::View part =
      Cut(kernels::ShapeOnly(x.dims(), x.dtype()),
          kernels::Slices{starts, ends, steps, axes, decrease_axes, none_axes});
  out->set_dims(kernels::Picks(part, index_shapes, index_axes, result_axis)
                    .ResultShape());
  out->set_dtype(x.dtype());
  out->set_layout(x.layout());
}

PD_REGISTER_INFER_META_FN(concat, phi::ConcatInferMeta);
PD_REGISTER_INFER_META_FN(concat_grad, phi::UnchangedMultiInferMeta);
PD_REGISTER_INFER_META_FN(indexed_get, fluid2phi::IndexedGetInferMeta);
