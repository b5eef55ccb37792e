#pragma once

#include "paddle/fluid/framework/mixed_vector.h"
#include "paddle/fluid/framework/tensor.h"
#include "paddle/fluid/framework/tensor_util.h"

namespace paddle::framework {

using LoD = ::phi::LoD;

// A Tensor whose rows are grouped into sequences, and whose copies keep them.
class LoDTensor : public Tensor {
 public:
  LoDTensor() = default;
  explicit LoDTensor(const LoD& lod) { set_lod(lod); }
  explicit LoDTensor(const ::phi::DenseTensor& other) : Tensor(other) {
    set_lod(other.lod());
  }
  LoDTensor(const LoDTensor& other) : Tensor(other) { set_lod(other.lod()); }
  LoDTensor& operator=(const LoDTensor& other) {
    DenseTensor::operator=(other);
    return *this;
  }
};

// Each level as offsets into the rows, where `lod` has offsets into the next
// level.
LoD ToAbsOffset(const LoD& lod);
LoD ConvertToOffsetBasedLoD(const LoD& lengths);

}  // namespace paddle::framework
