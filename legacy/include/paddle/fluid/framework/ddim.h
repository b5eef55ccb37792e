#pragma once

#include <initializer_list>
#include <set>
#include <vector>

#include "paddle/common/ddim.h"
#include "paddle/fluid/framework/array.h"

namespace paddle::framework {

// phi's DDim, but for the default: one axis of size zero.
class DDim : public ::common::DDim {
 public:
  using ::common::DDim::DDim;
  DDim() : ::common::DDim({0}) {}
  DDim(const ::common::DDim& dims) : ::common::DDim(dims) {}

  // `shape`, in which 0 keeps an axis. Unlike phi's, it leaves -1 as it is.
  DDim reshape(const std::vector<int>& shape) const {
    DDim result(shape.data(), static_cast<int>(shape.size()));
    for (int axis = 0; axis < result.size(); ++axis) {
      if (result[axis] == 0) result[axis] = at(axis);
    }
    return result;
  }

  // Unlike phi's, it needs each axis once.
  DDim transpose(const std::vector<int>& axes) const {
    const std::set<int> distinct(axes.begin(), axes.end());
    PADDLE_ENFORCE(distinct.size() == axes.size() &&
                       static_cast<int>(axes.size()) == size(),
                   ::common::errors::InvalidArgument(
                       "Name each axis of %s once.", to_str()));
    return ::common::DDim::transpose(axes);
  }
};

using ::common::arity;
using ::common::contain_unknown_dim;
using ::common::Dim;
using ::common::make_dim;
using ::common::product;
using ::common::vectorize;

inline DDim make_ddim(const std::vector<int64_t>& dims) {
  return ::common::make_ddim(dims);
}
inline DDim make_ddim(const std::vector<int>& dims) {
  return ::common::make_ddim(dims);
}
inline DDim make_ddim(std::initializer_list<int64_t> dims) {
  return ::common::make_ddim(dims);
}
inline DDim slice_ddim(const DDim& dims, int begin, int end) {
  PADDLE_ENFORCE_LE(
      begin, end,
      ::common::errors::InvalidArgument("Shape %s has no axes %d to %d.",
                                        dims.to_str(), begin, end));
  return ::common::slice_ddim(dims, begin, end);
}
inline DDim flatten_to_1d(const DDim& dims) {
  return ::common::flatten_to_1d(dims);
}
inline DDim flatten_to_2d(const DDim& dims, int num_col_dims) {
  return ::common::flatten_to_2d(dims, num_col_dims);
}
inline DDim flatten_to_3d(const DDim& dims, int first, int second) {
  return ::common::flatten_to_3d(dims, first, second);
}
inline DDim stride(const DDim& dims) { return ::common::stride(dims); }
inline DDim stride_numel(const DDim& dims) {
  return ::common::stride_numel(dims);
}

}  // namespace paddle::framework
