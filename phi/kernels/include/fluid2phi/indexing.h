// Reading and writing part of a tensor, as NumPy's indices do.
//
// Slices come first. Axis axes[i] is cut to starts[i]:ends[i]:steps[i] as in
// Python, but for one thing that fluid's set_value fixed: with a negative step,
// a negative end means "through the first element". An axis in `decrease_axes`
// must have one element left, and is dropped. Each entry of `none_axes` adds an
// axis of size 1 before that axis of x.
//
// Then indices[i], an int64 tensor or a bool mask on any place, picks along the
// axes of that part from index_axes[i] on. The indices broadcast together, and
// their shape stands at `result_axis` among the other axes.
//
// The kernels are "indexed_get", "indexed_get_grad" and "indexed_put". Their
// attributes are those of the first function below, and their tensors (x,
// indices), (x, out_grad, indices) and (x, value, indices).
#pragma once

#include <vector>

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/core/meta_tensor.h"

namespace fluid2phi {

// The number of elements that a mask picks is -1, until the kernel has run.
void IndexedGetInferMeta(const phi::MetaTensor& x,
                         const std::vector<const phi::MetaTensor*>& indices,
                         const phi::IntArray& starts, const phi::IntArray& ends,
                         const phi::IntArray& steps,
                         const std::vector<int64_t>& axes,
                         const std::vector<int64_t>& decrease_axes,
                         const std::vector<int64_t>& none_axes,
                         const std::vector<int64_t>& index_axes,
                         int result_axis, phi::MetaTensor* out);

}  // namespace fluid2phi
