#include "checker/judge/numeric_gradient.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "cases/numbers.h"

namespace fluid2phi::checker {
namespace {

// Element by element, so that the unchanged ones cancel exactly.
std::optional<long double> LossDifference(const GradientCheck& check,
                                          const Outcome& above,
                                          const Outcome& below) {
  long double difference = 0;
  for (size_t output = 0; output < check.outputs.size(); ++output) {
    const TensorData* high = FindEntry(above.outputs, check.outputs[output]);
    const TensorData* low = FindEntry(below.outputs, check.outputs[output]);
    if (high == nullptr || low == nullptr || high->dims != low->dims ||
        high->bytes.size() != low->bytes.size())
      return std::nullopt;
    const size_t size = NumberSize(high->dtype);
    for (size_t i = 0, count = CountNumbers(*high); i < count; ++i) {
      if (high->bytes.compare(i * size, size, low->bytes, i * size, size) != 0)
        difference += (NumberAt(*high, i) - NumberAt(*low, i)) *
                      LossWeight(check, output, *high, i);
    }
  }
  return difference;
}

}  // namespace

long double LossWeight(const GradientCheck& check, size_t output,
                       const TensorData& tensor, size_t index) {
  if (output >= check.of_outputs.size())
    return 1.0L / CountNumbers(tensor) / check.outputs.size();
  const TensorData& given = check.of_outputs[output];
  return index < CountNumbers(given) ? NumberAt(given, index) : 0;
}

std::optional<Elements> NumericGradient(const GradientCheck& check, Case call,
                                        const SlotEntry& input, int64_t work,
                                        TwoPaths* paths) {
  constexpr size_t kFewestElements = 16;
  TensorData& tensor = call.inputs.at(input.slot).at(input.index);
  std::vector<size_t> order(CountNumbers(tensor));
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937_64(order.size()));

  const RunSettings settings = paths->SettingsFor(call);
  const int64_t budget = paths->work() + work;
  Elements gradient;
  for (const size_t index : order) {
    if (gradient.size() >= kFewestElements && paths->work() >= budget) break;
    const long double middle = NumberAt(tensor, index);
    // The step that the element's type can really make.
    SetNumber(index, middle + check.step, &tensor);
    long double span = NumberAt(tensor, index);
    const Outcome above = paths->RunOriginal(call, settings).outcome;
    SetNumber(index, middle - check.step, &tensor);
    span -= NumberAt(tensor, index);
    const Outcome below = paths->RunOriginal(call, settings).outcome;
    SetNumber(index, middle, &tensor);
    if (span == 0) continue;
    const std::optional<long double> rise = LossDifference(check, above, below);
    if (!rise) return std::nullopt;
    gradient[index] = static_cast<double>(*rise / span);
  }
  if (gradient.empty() && !order.empty()) return std::nullopt;
  return gradient;
}

}  // namespace fluid2phi::checker
