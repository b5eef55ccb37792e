#pragma once

#include <string>
#include <utility>

#include "paddle/fluid/framework/mixed_vector.h"
#include "paddle/fluid/framework/tensor.h"
#include "paddle/fluid/framework/tensor_util.h"

// Kernels count on this header for much of Thrust.
#if defined(__NVCC__) && !defined(FLUID2PHI_LEAN_HEADERS)
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#endif

namespace paddle::framework {

using LoD = ::phi::LoD;

#ifdef __CUDACC__
// A LoD as CUDA code sees it, whose levels can be copied to the device.
struct LoDOfVectors : LoD {
  LoDOfVectors(const LoD& lod) : LoD(lod) {}

  const Vector<size_t>& operator[](size_t level) const {
    return AsVector(LoD::operator[](level));
  }
  const Vector<size_t>& at(size_t level) const {
    return AsVector(LoD::at(level));
  }
  const Vector<size_t>& back() const { return AsVector(LoD::back()); }
  Vector<size_t>& operator[](size_t level) {
    return const_cast<Vector<size_t>&>(AsVector(LoD::operator[](level)));
  }
  Vector<size_t>& at(size_t level) {
    return const_cast<Vector<size_t>&>(AsVector(LoD::at(level)));
  }
  Vector<size_t>& back() {
    return const_cast<Vector<size_t>&>(AsVector(LoD::back()));
  }

 private:
  static const Vector<size_t>& AsVector(const std::vector<size_t>& level) {
    return ::fluid2phi::internal::LegacyView<Vector<size_t>>(level);
  }
};
#endif

// A Tensor whose rows are grouped into sequences, and whose copies keep them.
class LoDTensor : public Tensor {
 public:
  LoDTensor() = default;
  explicit LoDTensor(const LoD& lod) { set_lod(lod); }
#ifndef FLUID2PHI_SINCE_2_3
  explicit
#endif
      LoDTensor(const ::phi::DenseTensor& other)
      : Tensor(other) {
    set_lod(other.lod());
  }
  LoDTensor(const LoDTensor& other) : Tensor(other) { set_lod(other.lod()); }
  LoDTensor& operator=(const LoDTensor& other) {
    DenseTensor::operator=(other);
    return *this;
  }

#ifdef __CUDACC__
  const LoDOfVectors& lod() const {
    return ::fluid2phi::internal::LegacyView<LoDOfVectors>(DenseTensor::lod());
  }
#endif

  // In fluid that is what a LoD is.
  template <typename Level,
            typename = std::enable_if_t<std::is_same_v<Level, Vector<size_t>>>>
  void set_lod(const std::vector<Level>& lod) {
    set_lod(LoD(lod.begin(), lod.end()));
  }
  void set_lod(const LoD& lod) { DenseTensor::set_lod(lod); }
};

// Each level as offsets into the rows, where `lod` has offsets into the next
// level.
LoD ToAbsOffset(const LoD& lod);
#ifdef __CUDACC__
inline LoDOfVectors ToAbsOffset(const LoDOfVectors& lod) {
  return ToAbsOffset(static_cast<const LoD&>(lod));
}
#endif
LoD ConvertToOffsetBasedLoD(const LoD& lengths);
LoD ConvertToLengthBasedLoD(const LoD& offsets);
std::string LoDToString(const LoD& lod);

// Whether each level rises from 0 to the number of entries below it. The last
// must end at `rows`, if that is positive.
bool CheckLoD(const LoD& lod, int rows = -1);

// Of sequences [begin, end) of `level`: the lengths at that level and below,
// and the range of rows.
std::pair<LoD, std::pair<size_t, size_t>> GetSubLoDAndAbsoluteOffset(
    const LoD& lod, size_t begin, size_t end, size_t level);
// Adds sequences of these lengths to the end of each level.
void AppendLoD(LoD* lod, const LoD& lengths);

}  // namespace paddle::framework

// Operators call these unqualified, as fluid's LoD led to their namespace.
namespace paddle {
using framework::AppendLoD;
using framework::CheckLoD;
using framework::ConvertToLengthBasedLoD;
using framework::ConvertToOffsetBasedLoD;
using framework::GetSubLoDAndAbsoluteOffset;
}  // namespace paddle
