#pragma once

#include "fluid2phi/internal/sparse_tensor.h"

namespace phi {

// A matrix, or a batch of them. crows() says where in cols() and values() each
// row starts, and where the last ends.
class SparseCsrTensor : public ::fluid2phi::internal::SparseTensor {
 public:
  SparseCsrTensor() = default;
  SparseCsrTensor(const DenseTensor& crows, const DenseTensor& cols,
                  const DenseTensor& values, const DDim& dims);

  const DenseTensor& crows() const { return crows_; }
  const DenseTensor& cols() const { return cols_; }
  DenseTensor* mutable_crows() { return &crows_; }
  DenseTensor* mutable_cols() { return &cols_; }

 private:
  DataLayout Layout() const override { return DataLayout::SPARSE_CSR; }

  DenseTensor crows_;
  DenseTensor cols_;
};

}  // namespace phi
