// fluid's Tensor. It is a phi::DenseTensor, so it crosses to phi code as it is.
#pragma once

#include <memory>
#include <vector>

#include "fluid2phi/internal/legacy_view.h"
#include "paddle/fluid/framework/data_layout.h"
#include "paddle/fluid/framework/data_type.h"
#include "paddle/fluid/framework/ddim.h"
#include "paddle/fluid/memory/memory.h"
#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/core/dense_tensor.h"

namespace paddle::framework {

class Tensor : public ::phi::DenseTensor {
 public:
  Tensor() { meta_.dims = DDim(); }
  explicit Tensor(const proto::VarType::Type& type) : Tensor() {
    set_type(TransToPhiDataType(type));
  }
  // Before 2.3 the LoD belongs to LoDTensor, so these leave it behind.
  FLUID2PHI_CHANGED_IN_2_3 Tensor(const ::phi::DenseTensor& other) {
    Assign(other);
  }
  FLUID2PHI_CHANGED_IN_2_3 Tensor(const Tensor& other)
      : Tensor(static_cast<const ::phi::DenseTensor&>(other)) {}
  FLUID2PHI_CHANGED_IN_2_3 Tensor& operator=(const Tensor& other) {
    Assign(other);
    return *this;
  }

  const DDim& dims() const override {
    return ::fluid2phi::internal::LegacyView<DDim>(meta_.dims);
  }
  const platform::Place& place() const override {
    return ::fluid2phi::internal::LegacyView<platform::Place>(
        DenseTensor::place());
  }
#ifndef FLUID2PHI_SINCE_2_3
  proto::VarType::Type type() const {
    PADDLE_ENFORCE(IsInitialized(),
                   platform::errors::PreconditionNotMet(
                       "A tensor without memory has no type."));
    return saved_type();
  }
#endif
  proto::VarType::Type saved_type() const {
    return framework::TransToProtoVarType(dtype());
  }
  DataLayout layout() const { return FromPhiLayout(meta_.layout); }
  void set_layout(DataLayout layout) { meta_.layout = ToPhiLayout(layout); }
  void set_layout(::phi::DataLayout layout) { meta_.layout = layout; }
  using DenseTensor::set_type;
  void set_type(proto::VarType::Type type) {
    set_type(TransToPhiDataType(type));
  }
  using DenseTensor::ResetHolderWithType;
  void ResetHolderWithType(const std::shared_ptr<memory::Allocation>& holder,
                           proto::VarType::Type type) {
    ResetHolderWithType(holder, TransToPhiDataType(type));
  }

  using DenseTensor::data;
  // The parameter keeps these two from hiding phi's.
  template <typename T, typename = std::enable_if_t<std::is_void_v<T>>>
  const void* data(std::nullptr_t /*unused*/ = nullptr) const {
    return DenseTensor::data();
  }
  template <typename T, typename = std::enable_if_t<std::is_void_v<T>>>
  void* data(std::nullptr_t /*unused*/ = nullptr) {
    return DenseTensor::data();
  }

  Tensor& Resize(const DDim& dims) {
    meta_.dims = dims;
    return *this;
  }
  Tensor& ShareDataWith(const ::phi::DenseTensor& source) {
    DenseTensor::ShareDataWith(source);
    return *this;
  }
  void ShareBufferWith(const ::phi::DenseTensor& source) {
    DenseTensor::ShareBufferWith(source);
  }
  Tensor Slice(int64_t begin, int64_t end) const {
    return DenseTensor::Slice(begin, end,
                              ::fluid2phi::internal::EmptySlice::kRejected);
  }
  std::vector<Tensor> Split(int64_t rows, int64_t axis) const {
    return Parts(DenseTensor::Split(rows, axis), axis);
  }
  std::vector<Tensor> Chunk(int64_t chunks, int64_t axis) const {
    return Parts(DenseTensor::Chunk(chunks, axis), axis);
  }

  template <typename T>
  T* mutable_data(const platform::Place& place, size_t requested_size = 0) {
    return static_cast<T*>(
        Allocate(place, ::phi::CppTypeToDataType<T>::Type(), requested_size));
  }
  template <typename T>
  T* mutable_data(const DDim& dims, const platform::Place& place,
                  size_t requested_size = 0) {
    return Resize(dims).mutable_data<T>(place, requested_size);
  }
  void* mutable_data(const platform::Place& place, proto::VarType::Type type,
                     size_t requested_size = 0) {
    return Allocate(place, TransToPhiDataType(type), requested_size);
  }
  void* mutable_data(const platform::Place& place, ::phi::DataType dtype,
                     size_t requested_size = 0) {
    return Allocate(place, dtype, requested_size);
  }
  FLUID2PHI_CHANGED_IN_2_3 void* mutable_data(const platform::Place& place,
                                              size_t requested_size = 0) {
    return mutable_data(place, type(), requested_size);
  }

 private:
  FLUID2PHI_CHANGED_IN_2_3 void Assign(const ::phi::DenseTensor& other) {
    DenseTensor::ShareBufferWith(other);
    meta_.dims = other.dims();
    meta_.layout = other.layout();
#ifdef FLUID2PHI_SINCE_2_3
    set_lod(other.lod());
#endif
  }
  // Unlike phi's mutable_data(), it rejects an unknown type and too few bytes.
  void* Allocate(const platform::Place& place, ::phi::DataType dtype,
                 size_t requested_size);
  // Throws if that axis is empty.
  std::vector<Tensor> Parts(const std::vector<::phi::DenseTensor>& parts,
                            int64_t axis) const;
};

Tensor ReshapeToMatrix(const Tensor& src, int num_col_dims);

}  // namespace paddle::framework
