#pragma once
#include <memory>

#include "paddle/phi/common/place.h"
#include "paddle/phi/core/ddim.h"

namespace phi {
enum class DataType { UNDEFINED, FLOAT32, INT64, INT32, FLOAT16, BFLOAT16 };
enum class DataLayout { ANY, NCHW, NHWC };

struct DenseTensorMeta {
  DenseTensorMeta() = default;
  DenseTensorMeta(DataType dtype, const DDim& dims) : dtype(dtype), dims(dims) {}
  DenseTensorMeta(DataType dtype, const DDim& dims, DataLayout layout)
      : dtype(dtype), dims(dims), layout(layout) {}
  DataType dtype = DataType::UNDEFINED;
  DDim dims;
  DataLayout layout = DataLayout::NCHW;
  std::vector<int> lod;
  int offset = 0;
};

using Allocation = std::vector<char>;
struct Allocator {};
struct Storage {};
template <typename T>
T make_intrusive(Place) { return {}; }

class DenseTensor {
 public:
  DenseTensor() = default;
  DenseTensor(Storage, const DenseTensorMeta& meta) : meta_(meta) {}
  DenseTensor(std::shared_ptr<Allocation> holder, const DenseTensorMeta& meta)
      : meta_(meta), holder_(holder) {}
  DenseTensor(Allocator*, const DenseTensorMeta& meta) : meta_(meta) { Reserve(1); }

  const DenseTensorMeta& meta() const { return meta_; }
  const DDim& dims() const { return meta_.dims; }
  DataType dtype() const { return meta_.dtype; }
  Place place() const { return CPUPlace(); }
  long capacity() const { return holder_ ? holder_->size() : 0; }
  DenseTensor& Resize(const DDim& dims) {
    meta_.dims = dims;
    return *this;
  }
  template <typename T>
  const T* data() const { return reinterpret_cast<const T*>(holder_->data()); }
  template <typename T>
  T* mutable_data(const Place&) { return static_cast<T*>(Reserve(sizeof(T))); }
  template <typename T>
  T* mutable_data(const DDim& dims, const Place& place) {
    return Resize(dims).mutable_data<T>(place);
  }
  void* Reserve(long element) {
    holder_ = std::make_shared<Allocation>(element * product(meta_.dims));
    return holder_->data();
  }

 private:
  friend class MetaTensor;
  DenseTensorMeta meta_;
  std::shared_ptr<Allocation> holder_;
};
}  // namespace phi
