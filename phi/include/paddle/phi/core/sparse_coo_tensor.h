#pragma once

#include "fluid2phi/internal/sparse_tensor.h"

namespace phi {

// Column i of indices() holds the coordinates of values()[i].
class SparseCooTensor : public ::fluid2phi::internal::SparseTensor {
 public:
  SparseCooTensor() = default;
  SparseCooTensor(const DenseTensor& indices, const DenseTensor& values,
                  const DDim& dims);

  const DenseTensor& indices() const { return indices_; }
  DenseTensor* mutable_indices() { return &indices_; }

 private:
  DataLayout Layout() const override { return DataLayout::SPARSE_COO; }

  DenseTensor indices_;
};

}  // namespace phi
