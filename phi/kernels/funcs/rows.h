// Steps through a Walk on the host, a row at a time. Only the loop over one row
// knows the element type.
#pragma once

#include "absl/functional/function_ref.h"
#include "funcs/walk.h"

namespace fluid2phi::kernels {

struct Row {
  template <typename T>
  T& At(int operand, int64_t index) const {
    return *reinterpret_cast<T*>(data[operand] + index * strides[operand]);
  }

  Row Part(int64_t begin, int64_t end) const {
    Row part = *this;
    for (int operand = 0; operand < kOperands; ++operand)
      part.data[operand] += begin * strides[operand];
    part.count = end - begin;
    return part;
  }

  char* data[kOperands];
  int64_t strides[kOperands];
  int64_t count;
};

using RowVisitor = absl::FunctionRef<void(const Row&)>;

// Visits the elements [begin, end), in order.
void VisitRows(const Walk& walk, int64_t begin, int64_t end, RowVisitor visit);

}  // namespace fluid2phi::kernels
