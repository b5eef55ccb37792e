// A list of integers, from an attribute, one tensor, or one tensor per entry.
// At build time an entry that comes from a tensor is the placeholder -1.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace phi {

class DenseTensor;

class IntArray {
 public:
  IntArray() = default;
  IntArray(std::vector<int64_t> values) : values_(std::move(values)) {}
  IntArray(const std::vector<int32_t>& values)
      : values_(values.begin(), values.end()) {}
  IntArray(std::initializer_list<int64_t> values) : values_(values) {}
  IntArray(const DenseTensor& tensor);
  IntArray(const std::vector<DenseTensor>& tensors);

  const std::vector<int64_t>& GetData() const { return values_; }
  size_t size() const { return values_.size(); }
  int64_t operator[](int64_t index) const { return values_.at(index); }
  bool FromTensor() const { return from_tensor_; }
  void SetFromTensor(bool from_tensor) { from_tensor_ = from_tensor; }

 private:
  std::vector<int64_t> values_;
  bool from_tensor_ = false;
};

}  // namespace phi
