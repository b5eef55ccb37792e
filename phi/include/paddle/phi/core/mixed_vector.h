#pragma once

#include <memory>
#include <vector>

#include "fluid2phi/device.h"
#include "paddle/phi/core/enforce.h"

namespace phi {

template <typename T>
using Vector = std::vector<T>;

// Lets a GPU read and write a vector that someone else owns. What the GPU wrote
// comes back with CopyToCPU(), or when an element is next asked for.
//
//   MixVector<size_t> offsets(&lod[0]);
//   Pool<<<grid, block, 0, stream>>>(offsets.CUDAData(place));
template <typename T>
class MixVector {
 public:
  using value_type = T;

  MixVector(const std::vector<T>* values)
      : values_(*const_cast<std::vector<T>*>(values)) {}
  MixVector(const MixVector&) = delete;
  MixVector& operator=(const MixVector&) = delete;

  size_t size() const { return values_.size(); }
  // As in Paddle, these two neither fetch nor outdate the GPU's copy.
  T* data() { return values_.data(); }
  const T* data() const { return values_.data(); }

  T& operator[](size_t index) { return ForWriting()[index]; }
  T& front() { return ForWriting().front(); }
  T& back() { return ForWriting().back(); }
  auto begin() { return ForWriting().begin(); }
  auto end() { return ForWriting().end(); }
  const T& operator[](size_t index) const { return ForReading()[index]; }
  const T& front() const { return ForReading().front(); }
  const T& back() const { return ForReading().back(); }
  auto begin() const { return ForReading().begin(); }
  auto end() const { return ForReading().end(); }

  void push_back(T value) { ForWriting().push_back(value); }
  template <typename Iterator>
  void Extend(Iterator first, Iterator last) {
    std::vector<T>& values = ForWriting();
    values.insert(values.end(), first, last);
  }
  void resize(size_t count) {
    if (count != size()) ForWriting().resize(count);
  }
  void CopyToCPU() { ForWriting(); }

  const T* CUDAData(const Place& place) const {
    PADDLE_ENFORCE(place.GetType() == AllocationType::GPU,
                   ::common::errors::Unavailable("%s is no GPU.", place));
    if (copy_ == nullptr || copy_->place() != place) {
      ForReading();
      copy_ = ::fluid2phi::Allocate(place, Bytes());
      ::fluid2phi::CopyBytes(place, copy_->ptr(), CPUPlace(), values_.data(),
                             Bytes(), /*blocking=*/true);
    }
    return static_cast<const T*>(copy_->ptr());
  }
  T* CUDAMutableData(const Place& place) {
    T* const on_gpu = const_cast<T*>(CUDAData(place));
    gpu_is_newer_ = true;
    return on_gpu;
  }
  const T* Data(const Place& place) const {
    return place.GetType() == AllocationType::GPU ? CUDAData(place) : data();
  }
  T* MutableData(const Place& place) {
    return place.GetType() == AllocationType::GPU ? CUDAMutableData(place)
                                                  : data();
  }

 private:
  size_t Bytes() const { return size() * sizeof(T); }
  const std::vector<T>& ForReading() const {
    if (gpu_is_newer_)
      ::fluid2phi::CopyBytes(CPUPlace(), values_.data(), copy_->place(),
                             copy_->ptr(), Bytes(), /*blocking=*/true);
    gpu_is_newer_ = false;
    return values_;
  }
  std::vector<T>& ForWriting() {
    ForReading();
    copy_ = nullptr;
    return values_;
  }

  std::vector<T>& values_;
  mutable std::shared_ptr<Allocation> copy_;
  mutable bool gpu_is_newer_ = false;
};

}  // namespace phi
