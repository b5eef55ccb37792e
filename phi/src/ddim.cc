#include "paddle/common/ddim.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ostream>

#include "paddle/utils/string/printf.h"

namespace common {
namespace {

int CheckedRank(int rank) {
  PADDLE_ENFORCE(rank >= 0 && rank <= DDim::kMaxRank,
                 errors::InvalidArgument("A rank is 0 to %d, but got %d.",
                                         DDim::kMaxRank, rank));
  return rank;
}

const int64_t* End(const DDim& dims) {
  return dims.Get() + std::max(dims.size(), 0);
}

}  // namespace

DDim::DDim(const int* dims, int rank) : rank_(CheckedRank(rank)) {
  std::copy_n(dims, rank, dims_);
}

DDim::DDim(const int64_t* dims, int rank) : rank_(CheckedRank(rank)) {
  std::copy_n(dims, rank, dims_);
}

int DDim::Checked(int index) const {
  PADDLE_ENFORCE(
      index >= 0 && index < rank_,
      errors::InvalidArgument("Shape %s has no axis %d.", to_str(), index));
  return index;
}

bool DDim::operator==(const DDim& other) const {
  return rank_ == other.rank_ && std::equal(Get(), End(*this), other.Get());
}

std::string DDim::to_str() const {
  return paddle::string::Sprintf("[%s]", *this);
}

DDim DDim::reshape(std::vector<int>& shape) const {
  int* unknown = nullptr;
  int64_t known = 1;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int& size = shape[axis];
    if (size == 0) size = static_cast<int>(at(static_cast<int>(axis)));
    if (size == -1 && unknown == nullptr) {
      unknown = &size;
    } else {
      known *= size;
    }
  }
  if (unknown != nullptr) {
    PADDLE_ENFORCE_GT(
        known, 0,
        errors::InvalidArgument(
            "The -1 in a new shape for %s cannot be worked out.", to_str()));
    *unknown = static_cast<int>(product(*this) / known);
  }
  return make_ddim(shape);
}

DDim DDim::transpose(const std::vector<int>& axes) const {
  DDim permuted = *this;
  int axis = 0;
  for (const int from : axes) permuted.at(axis++) = at(from);
  return permuted;
}

DDim make_ddim(const std::vector<int64_t>& dims) {
  return {dims.data(), static_cast<int>(dims.size())};
}

DDim make_ddim(const std::vector<int>& dims) {
  return {dims.data(), static_cast<int>(dims.size())};
}

DDim make_ddim(std::initializer_list<int64_t> dims) { return dims; }

int64_t product(const DDim& dims) {
  if (dims.size() < 0) return 0;
  return std::accumulate(dims.Get(), End(dims), int64_t{1},
                         std::multiplies<>());
}

bool contain_unknown_dim(const DDim& dims) {
  return std::any_of(dims.Get(), End(dims),
                     [](int64_t size) { return size < 0; });
}

int arity(const DDim& dims) { return dims.size(); }

DDim slice_ddim(const DDim& dims, int begin, int end) {
  PADDLE_ENFORCE(begin >= 0 && begin - 1 <= end && end <= dims.size(),
                 errors::InvalidArgument("Shape %s has no axes %d to %d.",
                                         dims.to_str(), begin, end));
  return begin > end ? DDim() : DDim(dims.Get() + begin, end - begin);
}

DDim flatten_to_1d(const DDim& dims) { return {product(dims)}; }

DDim flatten_to_2d(const DDim& dims, int num_col_dims) {
  return {product(slice_ddim(dims, 0, num_col_dims)),
          product(slice_ddim(dims, num_col_dims, dims.size()))};
}

DDim flatten_to_3d(const DDim& dims, int first, int second) {
  PADDLE_ENFORCE(
      dims.size() >= 3 && first >= 1 && first < dims.size() &&
          second >= std::max(first, 2) && second <= dims.size(),
      errors::InvalidArgument("Shape %s cannot be split before axes %d and %d.",
                              dims.to_str(), first, second));
  return {product(slice_ddim(dims, 0, first)),
          product(slice_ddim(dims, first, second)),
          product(slice_ddim(dims, second, dims.size()))};
}

DDim stride(const DDim& dims) {
  DDim strides = dims;
  for (int axis = 0; axis < dims.size(); ++axis) {
    strides[axis] = product(slice_ddim(dims, axis + 1, dims.size()));
  }
  return strides;
}

DDim stride_numel(const DDim& dims) {
  DDim counts = stride(dims);
  for (int axis = 0; axis < dims.size(); ++axis) counts[axis] *= dims[axis];
  return counts;
}

std::ostream& operator<<(std::ostream& out, const DDim& dims) {
  for (int i = 0; i < dims.size(); ++i) out << (i > 0 ? ", " : "") << dims[i];
  return out;
}

}  // namespace common
