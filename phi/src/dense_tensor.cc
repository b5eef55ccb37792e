#include "paddle/phi/core/dense_tensor.h"

#include <algorithm>

#include "fluid2phi/device.h"
#include "fluid2phi/empty_tensors.h"

namespace fluid2phi {
namespace {
thread_local int running_kernels = 0;
}  // namespace

AddressesForEmptyTensors::AddressesForEmptyTensors() { ++running_kernels; }
AddressesForEmptyTensors::~AddressesForEmptyTensors() { --running_kernels; }

}  // namespace fluid2phi

namespace phi {

void* DenseTensor::Address() const {
  if (holder_->ptr() != nullptr)
    return static_cast<char*>(holder_->ptr()) + meta_.offset;
  return fluid2phi::running_kernels > 0 ? holder_->address() : nullptr;
}

const Place& DenseTensor::place() const {
  PADDLE_ENFORCE_NOT_NULL(
      holder_,
      errors::PreconditionNotMet("A tensor without memory has no place."));
  return holder_->place();
}

size_t DenseTensor::NumElements(size_t level) const {
  PADDLE_ENFORCE_LT(level, NumLevels(),
                    errors::InvalidArgument("The LoD has no level %d.", level));
  return lod()[level].size() - 1;
}

std::pair<size_t, size_t> DenseTensor::lod_element(size_t level,
                                                   size_t sequence) const {
  PADDLE_ENFORCE_LT(
      sequence, NumElements(level),
      errors::InvalidArgument("Level %d has no sequence %d.", level, sequence));
  return {lod()[level][sequence], lod()[level][sequence + 1]};
}

void DenseTensor::check_memory_size() const {
  PADDLE_ENFORCE_NOT_NULL(holder_,
                          errors::PreconditionNotMet(
                              "The tensor has no memory: allocate it first."));
  PADDLE_ENFORCE_LE(
      numel() * SizeOf(dtype()), memory_size(),
      errors::PreconditionNotMet(
          "Shape %s needs more memory than the tensor has.", dims().to_str()));
}

void* DenseTensor::DataAs(DataType wanted) const {
  check_memory_size();
  PADDLE_ENFORCE_EQ(
      dtype(), wanted,
      errors::InvalidArgument("The tensor holds %s, but is read as %s.",
                              dtype(), wanted));
  return Address();
}

void* DenseTensor::mutable_data(const Place& place, DataType dtype,
                                size_t requested_size) {
  size_t size = 0;
  PADDLE_ENFORCE(
      numel() >= 0 && !__builtin_mul_overflow(numel(), SizeOf(dtype), &size),
      errors::PreconditionNotMet("Cannot allocate a tensor of shape %s.",
                                 dims().to_str()));
  size = std::max(size, requested_size);
  if (!holder_ || holder_->place() != place || memory_size() < size) {
    holder_ = fluid2phi::Allocate(place, size);
    meta_.offset = 0;
  }
  meta_.dtype = dtype;
  return Address();
}

void DenseTensor::clear() {
  holder_.reset();
  meta_.offset = 0;
}

void DenseTensor::ResetHolder(const std::shared_ptr<Allocation>& holder) {
  ResetHolderWithType(holder, dtype());
}

void DenseTensor::ResetHolderWithType(const std::shared_ptr<Allocation>& holder,
                                      DataType dtype) {
  if (holder_ && holder) {
    PADDLE_ENFORCE_LE(
        numel() * SizeOf(dtype) + offset(), holder->size(),
        errors::InvalidArgument("The new memory is too small for shape %s.",
                                dims().to_str()));
  }
  holder_ = holder;
  meta_.dtype = dtype;
}

DenseTensor& DenseTensor::ShareDataWith(const DenseTensor& source) {
  source.check_memory_size();
  ShareBufferWith(source);
  meta_.dims = source.dims();
  meta_.layout = source.layout();
  return *this;
}

DenseTensor& DenseTensor::ShareDataNoCheckWith(const DenseTensor& source) {
  PADDLE_ENFORCE(source.numel() >= 0 && source.layout() != DataLayout::ANY,
                 errors::InvalidArgument(
                     "A tensor of shape %s and layout %s is incomplete.",
                     source.dims().to_str(), source.layout()));
  return *this = source;
}

void DenseTensor::ShareBufferWith(const DenseTensor& source, bool only_buffer) {
  holder_ = source.holder_;
  if (only_buffer) return;
  meta_.offset = source.meta_.offset;
  meta_.dtype = source.dtype();
}

DenseTensor DenseTensor::Slice(int64_t begin, int64_t end,
                               fluid2phi::internal::EmptySlice empty) const {
  check_memory_size();
  const bool may_be_empty = empty == fluid2phi::internal::EmptySlice::kAllowed;
  PADDLE_ENFORCE(dims().size() > 0 && begin >= 0 && end <= dims()[0] &&
                     (begin < end || (begin == end && may_be_empty)),
                 errors::OutOfRange("Shape %s has no rows %d to %d.",
                                    dims().to_str(), begin, end));
  if (dims()[0] == 1) return *this;
  DenseTensor rows;
  rows.ShareDataWith(*this);
  rows.meta_.dims[0] = end - begin;
  if (begin == end) {
    rows.clear();
    rows.mutable_data(place());
  } else {
    rows.meta_.offset += begin * (numel() / dims()[0]) * SizeOf(dtype());
  }
  return rows;
}

std::vector<DenseTensor> DenseTensor::Split(int64_t rows, int64_t axis) const {
  PADDLE_ENFORCE_GE(
      rows, 0,
      errors::OutOfRange("Shape %s cannot be split into parts of %d rows.",
                         dims().to_str(), rows));
  const int64_t total = dims().at(static_cast<int>(axis));
  if (rows == 0 || rows >= total) return {Slice(0, total)};
  std::vector<DenseTensor> parts;
  for (int64_t begin = 0; begin < total; begin += rows)
    parts.push_back(Slice(begin, std::min(begin + rows, total)));
  return parts;
}

std::vector<DenseTensor> DenseTensor::Chunk(int64_t chunks,
                                            int64_t axis) const {
  PADDLE_ENFORCE_GT(chunks, 0,
                    errors::OutOfRange("Ask for at least one chunk."));
  return Split((dims().at(static_cast<int>(axis)) + chunks - 1) / chunks, axis);
}

}  // namespace phi
