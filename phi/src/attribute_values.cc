#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/tensor_utils.h"
#include "paddle/phi/core/utils/data_type.h"
#include "parse_number.h"

namespace phi {
namespace {

template <typename T>
std::vector<T> ReadValues(const DenseTensor& tensor) {
  std::vector<T> values;
  TensorToVector(
      tensor, fluid2phi::internal::ContextForCopy(tensor.place(), CPUPlace()),
      &values);
  return values;
}

struct ScalarReader {
  template <typename T>
  void apply() const {
    T value{};
    fluid2phi::CopyBytes(CPUPlace(), &value, tensor->place(), tensor->data<T>(),
                         sizeof(T), /*blocking=*/true);
    *scalar = Scalar(value);
  }
  const DenseTensor* tensor;
  Scalar* scalar;
};

}  // namespace

Scalar::Scalar(const std::string& text) : dtype_(DataType::FLOAT64) {
  // A double cannot hold every int64. Zero is left to it, for the sign of "-0".
  int64_t whole = 0;
  if (fluid2phi::ParseNumber(text, &whole) && whole != 0) {
    value_ = whole;
    return;
  }
  double value = 0;
  PADDLE_ENFORCE(fluid2phi::ParseNumber(text, &value),
                 errors::InvalidArgument("\"%s\" is not a number.", text));
  value_ = value;
}

Scalar::Scalar(const DenseTensor& tensor) {
  PADDLE_ENFORCE_EQ(
      tensor.numel(), 1,
      errors::InvalidArgument("A Scalar needs a tensor of one element."));
  VisitDataType(tensor.dtype(), ScalarReader{&tensor, this});
  from_tensor_ = true;
}

IntArray::IntArray(const DenseTensor& tensor)
    : IntArray(tensor.dtype() == DataType::INT32
                   ? IntArray(ReadValues<int32_t>(tensor))
                   : IntArray(ReadValues<int64_t>(tensor))) {
  from_tensor_ = true;
}

IntArray::IntArray(const std::vector<DenseTensor>& tensors)
    : from_tensor_(true) {
  for (const DenseTensor& tensor : tensors) {
    PADDLE_ENFORCE_EQ(
        tensor.numel(), 1,
        errors::InvalidArgument("Each tensor of an IntArray holds one entry."));
    values_.push_back(IntArray(tensor)[0]);
  }
}

}  // namespace phi
