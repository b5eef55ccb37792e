// x[index] and x[index] = value, with NumPy's rules, in the thread's mode.
//
//   fluid2phi::SetItem(&x, {1, Slice{1, 3}}, 2.0);  // x[1, 1:3] = 2.0
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "paddle/phi/api/include/tensor.h"

namespace fluid2phi {

struct Slice {
  std::optional<int64_t> start, stop, step;
};
struct Ellipsis {};
struct NewAxis {};

// A tensor holds integers, or is a mask.
using IndexItem =
    std::variant<int64_t, Slice, Ellipsis, NewAxis, paddle::Tensor>;
using Index = std::vector<IndexItem>;

// A copy, never a view. A bad index throws OutOfRange.
paddle::Tensor GetItem(const paddle::Tensor& x, const Index& index);

// In place. The value is cast and broadcast. On an error, x stays as it was.
void SetItem(paddle::Tensor* x, const Index& index, const phi::Scalar& value);
void SetItem(paddle::Tensor* x, const Index& index,
             const paddle::Tensor& value);

}  // namespace fluid2phi
