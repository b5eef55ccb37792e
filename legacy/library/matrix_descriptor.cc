#include "matrix_descriptor.h"

namespace paddle {
namespace operators {
namespace math {

#ifndef __CUDACC__
MatDescriptor CreateMatrixDescriptor(const framework::DDim& dims, int row_axes,
                                     bool is_transposed) {
  const int rank = dims.size();
  PADDLE_ENFORCE_GT(
      rank, 1, platform::errors::InvalidArgument("A matrix needs two axes."));
  const auto sizes = row_axes > 1 ? framework::flatten_to_2d(dims, row_axes)
                                  : framework::slice_ddim(dims, rank - 2, rank);
  const bool is_batch = row_axes <= 1 && rank > 2;
  return {sizes[is_transposed ? 1 : 0], sizes[is_transposed ? 0 : 1],
          is_batch ? framework::product(sizes) : 0,
          is_batch
              ? framework::product(framework::slice_ddim(dims, 0, rank - 2))
              : 0,
          is_transposed};
}
#endif

}  // namespace math
}  // namespace operators
}  // namespace paddle
