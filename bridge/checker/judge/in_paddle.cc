#include "checker/judge/in_paddle.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "cases/numbers.h"
#include "checker/inputs/gradient_case.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

bool IsPlainCall(const Case& call) {
  return call.in_place.empty() && call.held.empty() && call.device == 0 &&
         !call.damaged &&
         !AnyTensor(call.inputs, [&call](const TensorData& each) {
           // A gradient gets such a tensor from its operator.
           return (!each.has_memory && call.forward.empty()) ||
                  each.is_sparse() || each.dims.empty() ||
                  !each.place.empty() || each.layout != phi::DataLayout::NCHW;
         });
}

// Whether the square of one of its numbers is not finite.
bool IsNearOverflow(const TensorData& tensor) {
  if (!tensor.has_memory || IsInteger(tensor.dtype)) return false;
  TensorData squares = tensor;
  for (size_t i = 0; i < CountNumbers(tensor); ++i) {
    SetNumber(i, NumberAt(tensor, i) * NumberAt(tensor, i), &squares);
    if (!std::isfinite(NumberAt(squares, i))) return true;
  }
  return false;
}

Case Nudged(Case call, double share, std::mt19937_64* random) {
  std::uniform_real_distribution<double> factor(1 - share, 1 + share);
  for (auto& slot : call.inputs) {
    for (TensorData& tensor : slot.second) {
      if (!tensor.has_memory || IsInteger(tensor.dtype)) continue;
      for (size_t i = 0; i < CountNumbers(tensor); ++i)
        SetNumber(i, NumberAt(tensor, i) * factor(*random), &tensor);
    }
  }
  return call;
}

// The gradient's case, with what it takes from this run of its forward
// operator.
Case After(const Outcome& forward, Case call) {
  const TensorsByVariable results = VariablesOf(call.forward.front(), forward);
  for (auto& [slot, tensors] : call.inputs) {
    const auto names = call.variables.find(slot);
    if (names == call.variables.end() || names->second.size() != tensors.size())
      continue;
    for (size_t i = 0; i < tensors.size(); ++i) {
      const auto result = results.find(names->second[i]);
      if (result != results.end() && result->second->dtype == tensors[i].dtype)
        (tensors[i] = *result->second).shares.clear();
    }
  }
  return call;
}

bool HasRowOutOfRange(const TensorData& tensor) {
  return std::any_of(tensor.rows.begin(), tensor.rows.end(), [&](int64_t row) {
    return row < 0 || row >= tensor.height;
  });
}

// A package adds up a gradient's SelectedRows into a dense tensor.
Outcome WithRowsSummed(Outcome outcome) {
  for (auto& slot : outcome.outputs) {
    for (TensorData& tensor : slot.second) {
      if (!tensor.is_sparse() || tensor.rows.empty() || tensor.bytes.empty())
        continue;
      const size_t width = CountNumbers(tensor) / tensor.rows.size();
      std::vector<long double> sums(tensor.height * width);
      for (size_t i = 0; i < tensor.rows.size() * width; ++i)
        sums[tensor.rows[i / width] * width + i % width] += NumberAt(tensor, i);
      tensor.dims.front() = std::exchange(tensor.height, -1);
      tensor.rows.clear();
      tensor.bytes.resize(sums.size() * NumberSize(tensor.dtype));
      for (size_t i = 0; i < sums.size(); ++i) SetNumber(i, sums[i], &tensor);
    }
  }
  return outcome;
}

// Calls `visit` with each complex gradient of a real input, and that input's
// type.
template <typename Outputs, typename Visit>
void ForEachComplexGradientOfReal(const Case& call, Outputs& outputs,
                                  Visit visit) {
  for (auto& [name, gradients] : outputs) {
    absl::string_view slot = name;
    if (call.forward.empty() || !absl::ConsumeSuffix(&slot, "@GRAD")) continue;
    const std::string input(slot);
    const std::vector<TensorData>& inputs =
        paddle::framework::SlotEntries(call.forward.front().inputs, input);
    for (size_t i = 0; i < std::min(gradients.size(), inputs.size()); ++i) {
      if (phi::IsComplexType(gradients[i].dtype) &&
          !phi::IsComplexType(inputs[i].dtype))
        visit(gradients[i], inputs[i].dtype);
    }
  }
}

// In a program, fluid made the gradient of a real input real. A case has no
// program that would tell it of that input.
Outcome WithRealGradients(const Case& call, Outcome outcome) {
  ForEachComplexGradientOfReal(call, outcome.outputs,
                               [](TensorData& gradient, phi::DataType dtype) {
                                 gradient = Converted(gradient, dtype);
                               });
  return outcome;
}

// No program asks for one, and a last digit could change its whole part.
bool HasComplexGradientOfInteger(const Case& call, const Outcome& outcome) {
  bool is_found = false;
  ForEachComplexGradientOfReal(call, outcome.outputs,
                               [&](const TensorData&, phi::DataType dtype) {
                                 is_found |= IsInteger(dtype);
                               });
  return is_found;
}

// Gives the port's tensors what Python cannot see, or what is not the port's
// to decide, as the original has it.
void TakeOverUnseen(const TensorsBySlot& original, bool is_gradient,
                    TensorsBySlot* port) {
  for (const auto& [slot, tensors] : original) {
    std::vector<TensorData>& given = (*port)[slot];
    given.resize(tensors.size());
    for (size_t i = 0; i < tensors.size(); ++i) {
      // Autograd needs a gradient of its input's shape, also where none is
      // made.
      if (!tensors[i].has_memory || (is_gradient && tensors[i].bytes.empty()))
        given[i] = tensors[i];
      given[i].layout = tensors[i].layout;
      given[i].shares = tensors[i].shares;
      given[i].place = tensors[i].place;
      if (is_gradient) given[i].lod = tensors[i].lod;
    }
  }
}

std::string InferredDifference(const Outcome& original, Outcome port,
                               Leniency leniency) {
  TensorsBySlot compared;
  for (const auto& [slot, tensors] : original.inferred) {
    // Paddle has a shape even for what the original left open.
    if (tensors.size() == 1 && !tensors.front().dims.empty() &&
        tensors.front().dims != Shape{0} && port.inferred.count(slot) > 0)
      compared[slot] = port.inferred.at(slot);
  }
  port.inferred = std::move(compared);
  leniency.any_lod_level = true;
  return BuildTimeDifference(original, port, leniency);
}

}  // namespace

double RoundingOf(const TensorsBySlot& outputs) {
  const auto has_size = [&outputs](size_t size) {
    return AnyTensor(outputs, [size](const TensorData& each) {
      return each.has_memory && !IsInteger(each.dtype) &&
             NumberSize(each.dtype) == size;
    });
  };
  if (AnyTensor(outputs, [](const TensorData& each) {
        return each.dtype == phi::DataType::BFLOAT16;
      }))
    return 5e-2;
  return has_size(2) ? 1e-2 : has_size(4) ? 1e-4 : 1e-10;
}

bool FitsPaddlesTensors(const TensorsBySlot& outputs) {
  return !AnyTensor(outputs, [](const TensorData& each) {
    // fluid allocates for two negative sizes, by their product.
    return HasRowOutOfRange(each) ||
           std::count_if(each.dims.begin(), each.dims.end(),
                         [](int64_t size) { return size < 0; }) > 1;
  });
}

bool IsComparableInPaddle(const Case& call, const Outcome& original) {
  if (!IsPlainCall(call) ||
      !std::all_of(call.forward.begin(), call.forward.end(), IsPlainCall) ||
      (call.build_time && !call.forward.empty()))
    return false;
  return FitsPaddlesTensors(original.outputs) &&
         !HasComplexGradientOfInteger(call, original);
}

bool IsOperatorsOwnRejection(const Outcome& original) {
  // The user's files are all built through links/.
  return !original.attrs_are_valid ||
         absl::StrContains(original.failure.message, "links/");
}

bool MayCastAnInput(const OperatorFacts& op, const Case& call,
                    const Outcome& original) {
  if (!call.forward.empty() &&
      MayCastAnInput(*op.forward, call.forward.front(), original))
    return true;
  for (const SlotFacts& slot : op.inputs) {
    for (const TensorData& tensor :
         paddle::framework::SlotEntries(call.inputs, slot.name)) {
      if (tensor.has_memory && tensor.dtype != original.kernel.dtype &&
          (slot.has_kernel_type || slot.dtypes.empty()))
        return true;
    }
  }
  return false;
}

Disagreement DifferenceInPaddle(const Case& call, const Outcome& original,
                                const Outcome& again, Outcome port,
                                bool is_from_autograd, Leniency leniency,
                                double* tolerance) {
  // Python has other classes of errors.
  port.failure.kind = original.failure.kind;
  if (call.build_time)
    return InferredDifference(original, std::move(port), leniency);
  Disagreement difference = EndingDifference(original, port);
  if (!difference.empty() || !port.finished()) return difference;

  const bool is_gradient = !call.forward.empty();
  const auto as_given = [&](const Outcome& outcome) {
    const Outcome summed = WithRowsSummed(outcome);
    return is_from_autograd ? WithRealGradients(call, summed) : summed;
  };
  const Outcome dense = as_given(original);
  const Outcome dense_again = as_given(again);
  TakeOverUnseen(dense.outputs, is_gradient, &port.outputs);
  if (is_gradient) port.inputs = original.inputs;
  TakeOverUnseen(original.inputs, is_gradient, &port.inputs);
  const Reference reference(dense, dense_again);
  leniency.tolerance = *tolerance;
  difference = reference.Difference(port, leniency);
  if (!difference.is_about_values) return difference;
  leniency.tolerance = std::max(*tolerance, RoundingOf(original.outputs));
  difference = reference.Difference(port, leniency);
  if (difference.empty()) *tolerance = leniency.tolerance;
  return difference;
}

bool DiffersOnlyInBytesOfTrue(const TensorsBySlot& original,
                              const TensorsBySlot& port) {
  for (const auto& [slot, tensors] : port) {
    const std::vector<TensorData>& expected =
        paddle::framework::SlotEntries(original, slot);
    if (expected.size() != tensors.size()) return false;
    for (size_t i = 0; i < tensors.size(); ++i) {
      const bool is_bool = tensors[i].dtype == phi::DataType::BOOL;
      const auto is_same = [is_bool](char a, char b) {
        return is_bool ? (a != 0) == (b != 0) : a == b;
      };
      const std::string& bytes = tensors[i].bytes;
      if (!std::equal(bytes.begin(), bytes.end(), expected[i].bytes.begin(),
                      expected[i].bytes.end(), is_same))
        return false;
    }
  }
  return AnyTensor(port, [](const TensorData& each) {
    return each.dtype == phi::DataType::BOOL &&
           each.bytes.find_first_not_of(std::string("\0\1", 2)) !=
               std::string::npos;
  });
}

bool ShowsRounding(const TensorsBySlot& original, const TensorsBySlot& port) {
  const double tolerance = RoundingOf(original);
  for (const auto& [slot, tensors] : original) {
    const std::vector<TensorData>& given =
        paddle::framework::SlotEntries(port, slot);
    for (size_t entry = 0; entry < std::min(tensors.size(), given.size());
         ++entry) {
      const TensorData& expected = tensors[entry];
      const TensorData& actual = given[entry];
      if (IsInteger(expected.dtype) || expected.dtype != actual.dtype ||
          expected.bytes.empty() ||
          expected.bytes.size() != actual.bytes.size())
        continue;
      for (size_t i = 0; i < CountNumbers(expected); ++i) {
        const long double gap =
            std::abs(NumberAt(expected, i) - NumberAt(actual, i));
        if (gap > 0 && gap < tolerance * std::abs(NumberAt(expected, i)))
          return true;
      }
    }
  }
  return false;
}

bool MagnifiesRounding(
    const Case& call, const Outcome& original, const Outcome& again,
    const std::function<Outcome(const Case&)>& run_original) {
  if (AnyTensor(call.inputs, IsNearOverflow) ||
      AnyTensor(original.outputs, IsNearOverflow))
    return true;
  constexpr double kHarmlessGain = 50;
  Leniency leniency;
  leniency.tolerance = RoundingOf(original.outputs);
  const Reference reference(original, again);
  std::mt19937_64 random(call.seed);
  // Terms that cancel may happen to move alike.
  constexpr int kTries = 4;
  for (int i = 0; i < kTries; ++i) {
    Outcome moved =
        run_original(Nudged(call, leniency.tolerance / kHarmlessGain, &random));
    moved.inputs = original.inputs;
    if (moved.finished() &&
        reference.Difference(moved, leniency).is_about_values)
      return true;
  }
  return false;
}

bool ChangesAfterForward(
    const Outcome& forward, const Case& call, const Outcome& original,
    const Outcome& again,
    const std::function<Outcome(const Case&)>& run_original) {
  if (!forward.finished()) return true;
  const Outcome outcome = run_original(After(forward, call));
  if (!outcome.finished() || !original.finished())
    return outcome.end != original.end;
  return !Reference(original, again)
              .OutputDifference(outcome, RoundingOf(original.outputs))
              .empty();
}

}  // namespace fluid2phi::checker
