#include "paddle/phi/core/sparse_coo_tensor.h"
#include "paddle/phi/core/sparse_csr_tensor.h"

namespace phi {

SparseCooTensor::SparseCooTensor(const DenseTensor& indices,
                                 const DenseTensor& values, const DDim& dims)
    : SparseTensor(values, dims), indices_(indices) {
  PADDLE_ENFORCE(indices.dims().size() == 2 &&
                     indices.dims()[0] <= dims.size() &&
                     indices.dims()[1] == nnz(),
                 errors::InvalidArgument(
                     "Indices of shape %s do not place %d values in shape %s.",
                     indices.dims().to_str(), nnz(), dims.to_str()));
}

SparseCsrTensor::SparseCsrTensor(const DenseTensor& crows,
                                 const DenseTensor& cols,
                                 const DenseTensor& values, const DDim& dims)
    : SparseTensor(values, dims), crows_(crows), cols_(cols) {
  PADDLE_ENFORCE(
      dims.size() == 2 || dims.size() == 3,
      errors::InvalidArgument(
          "A CSR tensor has two or three axes, not shape %s.", dims.to_str()));
  const int64_t matrices = dims.size() == 3 ? dims[0] : 1;
  PADDLE_ENFORCE_EQ(crows.numel(), matrices * (dims[dims.size() - 2] + 1),
                    errors::InvalidArgument(
                        "Each matrix needs one offset more than it has rows."));
  PADDLE_ENFORCE_EQ(cols.numel(), nnz(),
                    errors::InvalidArgument("Each value needs one column."));
}

}  // namespace phi
