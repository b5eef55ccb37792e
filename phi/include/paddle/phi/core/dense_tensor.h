// A contiguous row-major tensor. Copies share their memory.
//
//   out->Resize({2, 3});
//   float* data = dev_ctx.Alloc<float>(out);
#pragma once

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "fluid2phi/internal/dialect.h"
#include "paddle/phi/core/allocator.h"
#include "paddle/phi/core/enforce.h"
#include "paddle/phi/core/tensor_base.h"
#include "paddle/phi/core/tensor_meta.h"

namespace fluid2phi::internal {

// Paddle's DenseTensor::Slice() rejected an empty range until Paddle 3.
enum class EmptySlice { kAllowed, kRejected };
#ifdef FLUID2PHI_SINCE_2_3
#define FLUID2PHI_EMPTY_SLICE ::fluid2phi::internal::EmptySlice::kRejected
#else
#define FLUID2PHI_EMPTY_SLICE ::fluid2phi::internal::EmptySlice::kAllowed
#endif

}  // namespace fluid2phi::internal

namespace phi {

class DenseTensor : public TensorBase {
 public:
  DenseTensor() = default;
  explicit DenseTensor(DataType dtype) { meta_.dtype = dtype; }
  DenseTensor(std::shared_ptr<Allocation> holder, DenseTensorMeta meta)
      : meta_(std::move(meta)), holder_(std::move(holder)) {}

  int64_t numel() const override { return product(meta_.dims); }
  const DDim& dims() const override { return meta_.dims; }
  DataType dtype() const override { return meta_.dtype; }
#ifdef FLUID2PHI_SINCE_2_3
  // Before that it gave fluid's number, so older code must not find it.
  DataType type() const { return dtype(); }
#endif
  const Place& place() const override;
  bool initialized() const override { return holder_ && Address() != nullptr; }
  bool has_allocation() const override { return holder_ != nullptr; }
  bool IsInitialized() const { return holder_ != nullptr; }

  const DenseTensorMeta& meta() const { return meta_; }
  void set_meta(const DenseTensorMeta& meta) { meta_ = meta; }
  void set_type(DataType dtype) { meta_.dtype = dtype; }
  void set_layout(DataLayout layout) { meta_.layout = layout; }
  // Changes the shape alone; memory follows at the next allocation.
  DenseTensor& Resize(const DDim& dims) {
    meta_.dims = dims;
    return *this;
  }
  // A tensor without memory gets none.
  void ResizeAndAllocate(const DDim& dims) {
    Resize(dims);
    if (holder_ != nullptr && place().GetType() != AllocationType::UNDEFINED)
      mutable_data(place());
  }

  const LoD& lod() const { return meta_.FLUID2PHI_META_LOD; }
  LoD* mutable_lod() { return &meta_.FLUID2PHI_META_LOD; }
  void set_lod(const LoD& lod) { meta_.FLUID2PHI_META_LOD = lod; }
  void ResetLoD(const LoD& lod) { set_lod(lod); }
  size_t NumLevels() const { return lod().size(); }
  size_t NumElements(size_t level = 0) const;
  // Where a sequence begins and ends, in entries of the next level.
  std::pair<size_t, size_t> lod_element(size_t level, size_t sequence) const;

  // These throw unless the memory is there, large enough, and holds T. There is
  // no data<void>(): use data().
  template <typename T, typename = std::enable_if_t<!std::is_void_v<T>>>
  const T* data() const {
    return static_cast<const T*>(DataAs(CppTypeToDataType<T>::Type()));
  }
  template <typename T, typename = std::enable_if_t<!std::is_void_v<T>>>
  T* data() {
    return static_cast<T*>(DataAs(CppTypeToDataType<T>::Type()));
  }
  const void* data() const { return DataAs(dtype()); }
  void* data() { return DataAs(dtype()); }

  // Keeps the present memory if it is on `place` and large enough.
  void* mutable_data(const Place& place, DataType dtype,
                     size_t requested_size = 0);
  void* mutable_data(const Place& place, size_t requested_size = 0) {
    return mutable_data(place, dtype(), requested_size);
  }
  template <typename T>
  T* mutable_data(const Place& place, size_t requested_size = 0) {
    return static_cast<T*>(
        mutable_data(place, CppTypeToDataType<T>::Type(), requested_size));
  }
  template <typename T>
  T* mutable_data(const DDim& dims, const Place& place,
                  size_t requested_size = 0) {
    return Resize(dims).mutable_data<T>(place, requested_size);
  }
  // Else fluid's number for a type would be taken for a size.
  template <typename Enum, typename = std::enable_if_t<std::is_enum_v<Enum>>>
  void* mutable_data(const Place& place, Enum fluid_type) = delete;

  const std::shared_ptr<Allocation>& Holder() const { return holder_; }
  size_t offset() const { return meta_.offset; }
  size_t memory_size() const {
    return holder_ ? holder_->size() - meta_.offset : 0;
  }
  void check_memory_size() const;
  void clear();
  std::shared_ptr<Allocation> MoveMemoryHolder() { return std::move(holder_); }
  // Throws if it would replace memory with too little for the present shape.
  void ResetHolder(const std::shared_ptr<Allocation>& holder);
  void ResetHolderWithType(const std::shared_ptr<Allocation>& holder,
                           DataType dtype);

  // Takes everything of `source` but its LoD.
  DenseTensor& ShareDataWith(const DenseTensor& source);
  // Takes the LoD too. `source` needs no memory, but a known size and layout.
  DenseTensor& ShareDataNoCheckWith(const DenseTensor& source);
  void ShareBufferWith(const DenseTensor& source, bool only_buffer = false);
  void ShareDataTypeWith(const DenseTensor& source) {
    set_type(source.dtype());
  }
  bool IsSharedBufferWith(const DenseTensor& other) const {
    return holder_ && holder_ == other.holder_;
  }
  // A view of rows [begin, end), without LoD. A tensor of one row is returned
  // as it is, even for an empty range.
  DenseTensor Slice(
      int64_t begin, int64_t end,
      ::fluid2phi::internal::EmptySlice empty = FLUID2PHI_EMPTY_SLICE) const;
  // Views of `rows` rows each, or of at most `chunks` equal parts; the last may
  // be shorter. `axis` only says which size is divided: rows are what is cut.
  std::vector<DenseTensor> Split(int64_t rows, int64_t axis) const;
  std::vector<DenseTensor> Chunk(int64_t chunks, int64_t axis) const;

 protected:
  DenseTensorMeta meta_;
  std::shared_ptr<Allocation> holder_;

 private:
  DataLayout Layout() const override { return meta_.layout; }
  ::fluid2phi::internal::TensorKind Kind() const final {
    return ::fluid2phi::internal::TensorKind::kDense;
  }
  void* DataAs(DataType wanted) const;
  void* Address() const;
};

}  // namespace phi
