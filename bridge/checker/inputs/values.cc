#include "checker/inputs/values.h"

#include <algorithm>
#include <cmath>

#include "cases/numbers.h"

namespace fluid2phi::checker {
namespace {

enum class Style {
  kUnit,
  kSigned,
  kGrid,
  kWide,
  kAnyMagnitude,
  kLandmarks,
  kEdges,
  kConstant,
  kRising,
  kExtreme
};

class ValueSource {
 public:
  ValueSource(const Palette& palette, Random* random)
      : palette_(palette),
        random_(*random),
        style_(palette.on_grid ? Style::kGrid : PickStyle(random)),
        shape_(palette.shapes.empty() ? Shape() : random->Pick(palette.shapes)),
        extent_(
            std::max<int64_t>(shape_.empty() ? 4 : random->Pick(shape_), 1)),
        constant_(random->Pick({0.0, 0.0, 1.0, 1.0, -1.0, 2.0, 0.5})) {}

  long double Real(size_t index) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    switch (style_) {
      case Style::kUnit:
        return random_.Real(0, 1);
      case Style::kGrid:
        return static_cast<double>(random_.Between(-4, 6)) / 2;
      case Style::kWide:
        return random_.Real(-40, 40);
      case Style::kAnyMagnitude:
        return random_.Pick({1, 1, -1}) * std::pow(10, random_.Real(-15, 4));
      case Style::kExtreme:
        return random_.Pick({1, 1, -1}) * std::pow(10, random_.Real(-46, 39));
      case Style::kLandmarks:
        if (palette_.landmarks.empty()) break;
        return random_.Pick({1, 1, -1}) * random_.Pick(palette_.landmarks) *
               random_.Pick({1.0, 1.0, 0.999, 1.001, random_.Real(0.5, 1.5)});
      case Style::kEdges:
        if (random_.Chance(0.15))
          return random_.Pick({kInfinity, -kInfinity, std::nan("")});
        return random_.Pick({0.0, -0.0, 1.0, -1.0, 0.5, random_.Real(-1, 1)});
      case Style::kConstant:
        return constant_;
      case Style::kRising:
        // As the corners of boxes are, four numbers each.
        return static_cast<double>(index % 4 - index % 2) + random_.Real(0, 3);
      case Style::kSigned:
        break;
    }
    return random_.Real(-3, 3);
  }

  // Most integers index something small.
  long double Integer(size_t index) {
    switch (style_) {
      case Style::kUnit:
        return random_.Between(0, extent_ - 1);
      case Style::kSigned:
        return random_.Between(0, 3);
      case Style::kGrid:
        return random_.Between(palette_.on_grid ? 0 : -2, 2);
      case Style::kAnyMagnitude:
        return random_.Between(1, 4);
      case Style::kEdges:
        return random_.Between(-1, extent_);
      case Style::kRising:
        return constant_ > 0 && !shape_.empty()
                   ? shape_[index % shape_.size()]
                   : static_cast<int64_t>(index) % extent_;
      case Style::kExtreme:
        // The first of these is what a float cannot hold, the second a double.
        return random_.Pick<int64_t>(
            {(1 << 24) + 1, (int64_t{1} << 53) + 1, 1, -3, 127, 255, 70000});
      default:
        return std::clamp(std::round(Real(index)), -1e4L, 1e4L);
    }
  }

 private:
  static Style PickStyle(Random* random) {
    if (random->Chance(0.03)) return Style::kExtreme;
    return random->Pick({Style::kUnit, Style::kUnit, Style::kUnit,
                         Style::kSigned, Style::kSigned, Style::kSigned,
                         Style::kGrid, Style::kWide, Style::kAnyMagnitude,
                         Style::kLandmarks, Style::kLandmarks, Style::kEdges,
                         Style::kConstant, Style::kRising});
  }

  const Palette& palette_;
  Random& random_;
  Style style_;
  Shape shape_;
  int64_t extent_;
  double constant_;
};

long double Confine(long double value, const Bounds& bounds, Random* random) {
  const bool unbounded = std::isinf(bounds.low) && std::isinf(bounds.high);
  if (unbounded || bounds.Holds(static_cast<double>(value))) return value;
  const double low = std::isinf(bounds.low) ? bounds.high - 3 : bounds.low;
  const double high = std::isinf(bounds.high) ? low + 3 : bounds.high;
  return random->Chance(0.1) ? random->Pick({low, high})
                             : random->Real(low, high);
}

}  // namespace

void FillValues(const Bounds& bounds, const Palette& palette, Random* random,
                TensorData* tensor) {
  ValueSource source(palette, random);
  tensor->has_memory = true;
  tensor->bytes.assign(CountElements(tensor->dims) * phi::SizeOf(tensor->dtype),
                       '\0');
  for (size_t i = 0, count = CountNumbers(*tensor); i < count; ++i)
    SetNumber(
        i,
        Confine(IsInteger(tensor->dtype) ? source.Integer(i) : source.Real(i),
                bounds, random),
        tensor);
}

}  // namespace fluid2phi::checker
