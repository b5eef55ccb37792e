// One number of any type, from an attribute or from a one-element tensor.
// to<T>() casts from the stored value, with no step through another type.
#pragma once

#include <complex>
#include <cstdint>
#include <string>
#include <type_traits>
#include <variant>

#include "paddle/phi/common/data_type.h"

namespace phi {

class DenseTensor;

class Scalar {
 public:
  Scalar() = default;
  template <typename T, DataType kType = CppTypeToDataType<T>::Type()>
  Scalar(T value) : dtype_(kType) {
    if constexpr (std::is_unsigned_v<T>) {
      value_ = static_cast<uint64_t>(value);
    } else if constexpr (std::is_integral_v<T>) {
      value_ = static_cast<int64_t>(value);
    } else if constexpr (kType == DataType::COMPLEX64 ||
                         kType == DataType::COMPLEX128) {
      value_ = dtype::complex<double>(value.real, value.imag);
    } else {
      value_ = static_cast<double>(value);
    }
  }
  // A decimal number, "inf", "-inf" or "nan".
  Scalar(const std::string& text);
  Scalar(const DenseTensor& tensor);

  template <typename T>
  T to() const {
    return std::visit([](auto value) { return static_cast<T>(value); }, value_);
  }
  DataType dtype() const { return dtype_; }
  bool FromTensor() const { return from_tensor_; }
  void SetFromTensor(bool from_tensor) { from_tensor_ = from_tensor; }

 private:
  std::variant<int64_t, uint64_t, double, dtype::complex<double>> value_;
  DataType dtype_ = DataType::INT32;
  bool from_tensor_ = false;
};

}  // namespace phi
