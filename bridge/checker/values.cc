#include "checker/values.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "paddle/phi/common/type_traits.h"

namespace fluid2phi::checker {
namespace {

enum class Style {
  kUnit,
  kSigned,
  kWhole,
  kWide,
  kAnyMagnitude,
  kLandmarks,
  kEdges
};

bool IsInteger(phi::DataType dtype) { return dtype < phi::DataType::FLOAT32; }

double DrawReal(Style style, const std::vector<double>& landmarks,
                Random* random) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  switch (style) {
    case Style::kUnit:
      return random->Real(0, 1);
    case Style::kWhole:
      return static_cast<double>(random->Between(-2, 3));
    case Style::kWide:
      return random->Real(-40, 40);
    case Style::kAnyMagnitude:
      return random->Pick({1, 1, -1}) * std::pow(10, random->Real(-15, 4));
    case Style::kLandmarks:
      if (landmarks.empty()) break;
      return random->Pick({1, 1, -1}) * random->Pick(landmarks) *
             random->Pick({1.0, 1.0, 0.999, 1.001, random->Real(0.5, 1.5)});
    case Style::kEdges:
      if (random->Chance(0.1))
        return random->Pick({kInfinity, -kInfinity, std::nan("")});
      return random->Pick({0.0, -0.0, 1.0, -1.0, 0.5, random->Real(-1, 1)});
    case Style::kSigned:
      break;
  }
  return random->Real(-3, 3);
}

// Most integers index something small.
double DrawInteger(Style style, const std::vector<double>& landmarks,
                   Random* random) {
  switch (style) {
    case Style::kUnit:
      return static_cast<double>(random->Between(0, 1));
    case Style::kSigned:
      return static_cast<double>(random->Between(0, 3));
    case Style::kAnyMagnitude:
    case Style::kEdges:
      return static_cast<double>(random->Between(1, 4));
    default:
      return std::round(
          std::clamp(DrawReal(style, landmarks, random), -1e4, 1e4));
  }
}

double Confine(double value, const Bounds& bounds, Random* random) {
  const bool unbounded = std::isinf(bounds.low) && std::isinf(bounds.high);
  if (unbounded || (value >= bounds.low && value <= bounds.high)) return value;
  const double low = std::isinf(bounds.low) ? bounds.high - 3 : bounds.low;
  const double high = std::isinf(bounds.high) ? low + 3 : bounds.high;
  return random->Chance(0.1) ? random->Pick({low, high})
                             : random->Real(low, high);
}

struct Store {
  template <typename T>
  void apply() const {
    const T number = std::is_integral_v<T> ? static_cast<T>(std::llround(value))
                                           : static_cast<T>(value);
    bytes->append(reinterpret_cast<const char*>(&number), sizeof(number));
  }
  double value;
  std::string* bytes;
};

struct Load {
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

}  // namespace

void FillValues(const Bounds& bounds, const std::vector<double>& landmarks,
                Random* random, TensorData* tensor) {
  const Style style =
      random->Pick({Style::kUnit, Style::kUnit, Style::kSigned, Style::kSigned,
                    Style::kWhole, Style::kWide, Style::kAnyMagnitude,
                    Style::kLandmarks, Style::kLandmarks, Style::kEdges});
  const size_t size =
      product(common::make_ddim(tensor->dims)) * phi::SizeOf(tensor->dtype);
  const auto draw = IsInteger(tensor->dtype) ? DrawInteger : DrawReal;
  tensor->has_memory = true;
  tensor->bytes.clear();
  while (tensor->bytes.size() < size) {
    const double value =
        Confine(draw(style, landmarks, random), bounds, random);
    phi::VisitDataType(phi::dtype::ToReal(tensor->dtype),
                       Store{value, &tensor->bytes});
  }
}

size_t NumberSize(phi::DataType dtype) {
  return std::max<size_t>(phi::SizeOf(phi::dtype::ToReal(dtype)), 1);
}

size_t CountNumbers(const TensorData& tensor) {
  return tensor.bytes.size() / NumberSize(tensor.dtype);
}

long double NumberAt(const TensorData& tensor, size_t index) {
  const phi::DataType dtype = tensor.dtype == phi::DataType::UINT64
                                  ? phi::DataType::INT64
                                  : phi::dtype::ToReal(tensor.dtype);
  long double value = 0;
  phi::VisitDataType(
      dtype, Load{tensor.bytes.data() + index * NumberSize(dtype), &value});
  return value;
}

}  // namespace fluid2phi::checker
