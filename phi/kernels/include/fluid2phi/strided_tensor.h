#pragma once

#include <memory>
#include <utility>

#include "paddle/phi/core/dense_tensor.h"

namespace fluid2phi {

// Someone else's array, of any strides, so that it need not be copied first.
// Only two inputs may be one: the value of a write if it is on the CPU, and the
// input of a cast.
class StridedTensor final : public phi::DenseTensor {
 public:
  // `memory` points to the first element.
  StridedTensor(std::shared_ptr<phi::Allocation> memory,
                phi::DenseTensorMeta meta, const phi::DDim& byte_strides)
      : DenseTensor(std::move(memory), std::move(meta)),
        byte_strides_(byte_strides) {
    set_layout(phi::DataLayout::STRIDED);
  }

  const phi::DDim& byte_strides() const { return byte_strides_; }

 private:
  phi::DDim byte_strides_;
};

}  // namespace fluid2phi
