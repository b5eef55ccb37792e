#include "cases/numbers.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "paddle/phi/common/type_traits.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

struct StoreNumber {
  template <typename T>
  void apply() const {
    T number;
    if constexpr (std::is_integral_v<T>) {
      number = static_cast<T>(std::llroundl(value));
    } else {
      number = static_cast<T>(static_cast<double>(value));
    }
    std::memcpy(bytes, static_cast<const void*>(&number), sizeof(number));
  }
  long double value;
  char* bytes;
};

struct LoadNumber {
  template <typename T>
  void apply() const {
    // A poisoned bool is no valid bool.
    std::conditional_t<std::is_same_v<T, bool>, uint8_t, T> number;
    std::memcpy(static_cast<void*>(&number), bytes, sizeof(number));
    *value = static_cast<long double>(number);
  }
  const char* bytes;
  long double* value;
};

phi::DataType NumberType(phi::DataType dtype) {
  return dtype == phi::DataType::UINT64 ? phi::DataType::INT64
                                        : phi::dtype::ToReal(dtype);
}

}  // namespace

bool HasType(const TensorsBySlot& slots, phi::DataType dtype) {
  return std::any_of(slots.begin(), slots.end(), [dtype](const auto& slot) {
    return !slot.second.empty() && slot.second.front().dtype == dtype;
  });
}

size_t NumberSize(phi::DataType dtype) {
  return std::max<size_t>(phi::SizeOf(phi::dtype::ToReal(dtype)), 1);
}

size_t CountNumbers(const TensorData& tensor) {
  return tensor.bytes.size() / NumberSize(tensor.dtype);
}

long double NumberAt(const TensorData& tensor, size_t index) {
  long double value = 0;
  phi::VisitDataType(
      NumberType(tensor.dtype),
      LoadNumber{tensor.bytes.data() + index * NumberSize(tensor.dtype),
                 &value});
  return value;
}

void SetNumber(size_t index, long double value, TensorData* tensor) {
  phi::VisitDataType(NumberType(tensor->dtype),
                     StoreNumber{value, tensor->bytes.data() +
                                            index * NumberSize(tensor->dtype)});
}

TensorData Converted(const TensorData& tensor, phi::DataType dtype) {
  TensorData converted = tensor;
  if (dtype == tensor.dtype) return converted;
  converted.dtype = dtype;
  const size_t elements = tensor.bytes.size() / phi::SizeOf(tensor.dtype);
  converted.bytes.assign(elements * phi::SizeOf(dtype), '\0');
  const size_t from_parts =
      phi::SizeOf(tensor.dtype) / NumberSize(tensor.dtype);
  const size_t to_parts = phi::SizeOf(dtype) / NumberSize(dtype);
  for (size_t i = 0; i < elements; ++i) {
    for (size_t part = 0; part < std::min(from_parts, to_parts); ++part)
      SetNumber(i * to_parts + part, NumberAt(tensor, i * from_parts + part),
                &converted);
  }
  return converted;
}

std::vector<std::string> ValuesText(const Case& call) {
  constexpr size_t kMostNumbers = 48;
  std::vector<std::string> lines;
  for (const auto& [slot, tensors] : call.inputs) {
    for (const TensorData& tensor : tensors) {
      if (tensor.is_absent()) continue;
      std::string line = InputText(slot, tensor);
      for (const auto& level : tensor.lod)
        absl::StrAppend(&line, ", LoD [", absl::StrJoin(level, ", "), "]");
      if (tensor.is_sparse())
        absl::StrAppend(&line, ", rows [", absl::StrJoin(tensor.rows, ", "),
                        "] of ", tensor.height);
      const size_t count = CountNumbers(tensor);
      for (size_t i = 0; i < std::min(count, kMostNumbers); ++i)
        absl::StrAppendFormat(&line, "%s%.*g", i == 0 ? " = " : ", ",
                              IsInteger(tensor.dtype)         ? 20
                              : NumberSize(tensor.dtype) == 8 ? 17
                                                              : 9,
                              NumberAt(tensor, i));
      lines.push_back(count > kMostNumbers ? line + ", ..." : line);
    }
  }
  return lines;
}

}  // namespace fluid2phi::checker
