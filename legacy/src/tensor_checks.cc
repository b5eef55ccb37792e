// The searches for NaN and infinity that tensor_util.h declares.
#include <algorithm>
#include <cmath>

#include "paddle/fluid/framework/tensor_util.h"

namespace paddle::framework {
namespace {

using NumberTest = bool (*)(const platform::complex<double>&);

bool HasNan(const platform::complex<double>& z) {
  return std::isnan(z.real) || std::isnan(z.imag);
}
bool HasInf(const platform::complex<double>& z) {
  return std::isinf(z.real) || std::isinf(z.imag);
}
bool IsFiniteNumber(const platform::complex<double>& z) {
  return !HasNan(z) && !HasInf(z);
}

struct TestElements {
  template <typename T>
  void apply() const {
    const T* values = on_host.data<T>();
    std::transform(values, values + on_host.numel(), answers, [this](T value) {
      return test(static_cast<platform::complex<double>>(value));
    });
  }
  const Tensor& on_host;
  NumberTest test;
  bool* answers;
};

// The answers are on the CPU.
Tensor TestEach(const phi::DenseTensor& tensor, NumberTest test) {
  Tensor on_host = tensor;
  if (!platform::is_cpu_place(tensor.place()))
    TensorCopySync(tensor, phi::CPUPlace(), &on_host);
  Tensor answers;
  VisitDataType(
      on_host.type(),
      TestElements{on_host, test,
                   answers.mutable_data<bool>(tensor.dims(), phi::CPUPlace())});
  return answers;
}

bool AnyElement(const phi::DenseTensor& tensor, NumberTest test, bool answer) {
  const Tensor answers = TestEach(tensor, test);
  const bool* first = answers.data<bool>();
  return std::count(first, first + answers.numel(), answer) > 0;
}

void StoreAnswer(bool answer, const phi::Place& place, phi::DenseTensor* out) {
  TensorFromArray(&answer, 1,
                  *platform::DeviceContextPool::Instance().Get(place), out);
}

}  // namespace

bool TensorContainsNAN(const phi::DenseTensor& tensor) {
  return AnyElement(tensor, HasNan, true);
}

void TensorContainsNAN(const phi::DenseTensor& tensor, phi::DenseTensor* out) {
  StoreAnswer(TensorContainsNAN(tensor), phi::Place(tensor.place()), out);
}

void TensorContainsNANV2(const phi::DenseTensor& tensor,
                         phi::DenseTensor* out) {
  TensorCopySync(TestEach(tensor, HasNan), phi::Place(tensor.place()), out);
}

bool TensorContainsInf(const phi::DenseTensor& tensor) {
  return AnyElement(tensor, HasInf, true);
}

void TensorContainsInf(const phi::DenseTensor& tensor, phi::DenseTensor* out) {
  StoreAnswer(TensorContainsInf(tensor), phi::Place(tensor.place()), out);
}

void TensorContainsInfV2(const phi::DenseTensor& tensor,
                         phi::DenseTensor* out) {
  TensorCopySync(TestEach(tensor, HasInf), phi::Place(tensor.place()), out);
}

bool TensorIsfinite(const phi::DenseTensor& tensor) {
  return !AnyElement(tensor, IsFiniteNumber, false);
}

void TensorIsfinite(const phi::DenseTensor& tensor, phi::DenseTensor* out) {
  StoreAnswer(TensorIsfinite(tensor), phi::Place(tensor.place()), out);
}

void TensorIsfiniteV2(const phi::DenseTensor& tensor, phi::DenseTensor* out) {
  TensorCopySync(TestEach(tensor, IsFiniteNumber), phi::Place(tensor.place()),
                 out);
}

}  // namespace paddle::framework
