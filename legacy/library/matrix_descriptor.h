// The one function of blas.h that is not a template.
#pragma once

#include "paddle/fluid/framework/operator.h"

namespace paddle {
namespace operators {
namespace math {

// NOLINTBEGIN(readability-identifier-naming)
struct MatDescriptor {
  int64_t height_;
  int64_t width_;
  // Both are zero for a single matrix.
  int64_t stride_ = 0;
  int64_t batch_size_ = 0;
  bool trans_;
};
// NOLINTEND(readability-identifier-naming)

// With `row_axes` above one, that many axes make the rows of one matrix.
// Otherwise the last two axes are a matrix, and any before them a batch.
MatDescriptor CreateMatrixDescriptor(const framework::DDim& dims, int row_axes,
                                     bool is_transposed);

}  // namespace math
}  // namespace operators
}  // namespace paddle
