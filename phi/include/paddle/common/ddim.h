#pragma once

#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <string>
#include <vector>

#include "paddle/common/dim.h"
#include "paddle/common/enforce.h"

namespace common {

// The dimensions of a tensor. A default DDim has rank -1: not yet known.
class DDim {
 public:
  static constexpr int kMaxRank = 9;

  DDim() = default;
  DDim(const int* dims, int rank);
  DDim(const int64_t* dims, int rank);
  DDim(std::initializer_list<int64_t> dims)
      : DDim(dims.begin(), static_cast<int>(dims.size())) {}

  template <int D>
  DDim(const Dim<D>& dims) : DDim(dims.Get(), D) {}

  // Calls `visitor` with these dimensions as a Dim of their rank.
  template <typename Visitor, int D = 0>
  auto apply_visitor(Visitor&& visitor) const {
    if constexpr (D < kMaxRank) {
      if (rank_ > D) return apply_visitor<Visitor&, D + 1>(visitor);
    }
    Dim<D> fixed;
    for (int axis = 0; axis != D; ++axis) fixed[axis] = dims_[axis];
    return visitor(fixed);
  }

  // Unchecked, as operators expect; at() checks.
  HOSTDEVICE int64_t& operator[](int index) { return dims_[index]; }
  HOSTDEVICE int64_t operator[](int index) const { return dims_[index]; }
  int64_t& at(int index) { return dims_[Checked(index)]; }
  int64_t at(int index) const { return dims_[Checked(index)]; }

  HOSTDEVICE int size() const { return rank_; }
  HOSTDEVICE const int64_t* Get() const { return dims_; }
  HOSTDEVICE int64_t* GetMutable() { return dims_; }

  bool operator==(const DDim& other) const;
  bool operator!=(const DDim& other) const { return !(*this == other); }
  std::string to_str() const;

  // `shape`, in which 0 keeps an axis and one -1 takes what is left. Both are
  // also replaced in `shape`.
  DDim reshape(std::vector<int>& shape) const;
  // Axis i of the result is axis `axes[i]` of this. An axis may repeat.
  DDim transpose(const std::vector<int>& axes) const;

 private:
  int Checked(int index) const;

  int64_t dims_[kMaxRank] = {};
  int rank_ = -1;
};

DDim make_ddim(const std::vector<int64_t>& dims);
DDim make_ddim(const std::vector<int>& dims);
DDim make_ddim(std::initializer_list<int64_t> dims);

template <typename T = int64_t>
std::vector<T> vectorize(const DDim& dims) {
  if (dims.size() < 0) return {T{0}};
  return std::vector<T>(dims.Get(), dims.Get() + dims.size());
}

int64_t product(const DDim& dims);
bool contain_unknown_dim(const DDim& dims);
int arity(const DDim& dims);
// As in Paddle, an `end` just before `begin` gives a DDim without a rank.
DDim slice_ddim(const DDim& dims, int begin, int end);
DDim flatten_to_1d(const DDim& dims);
DDim flatten_to_2d(const DDim& dims, int num_col_dims);
// Axes [0, first), [first, second) and the rest, each merged into one.
DDim flatten_to_3d(const DDim& dims, int first, int second);
// Elements between neighbours along each axis, in row-major order.
DDim stride(const DDim& dims);
// Elements from each axis inwards, that axis included.
DDim stride_numel(const DDim& dims);
std::ostream& operator<<(std::ostream& out, const DDim& dims);

}  // namespace common

namespace phi {
using ::common::arity;
using ::common::contain_unknown_dim;
using ::common::DDim;
using ::common::flatten_to_1d;
using ::common::flatten_to_2d;
using ::common::flatten_to_3d;
using ::common::make_ddim;
using ::common::product;
using ::common::slice_ddim;
using ::common::stride;
using ::common::stride_numel;
using ::common::vectorize;
}  // namespace phi
