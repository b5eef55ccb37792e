#include "wrapper/shadow.h"

#include <glog/logging.h>

#include <cmath>
#include <cstring>
#include <mutex>

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/core/generator.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

struct ShadowState {
  std::mutex mutex;
  double rate = 1;
  double tolerance = 0;
  std::map<std::string, ShadowTally> tallies;
};

ShadowState& TheShadowState() {
  static auto& state = *new ShadowState;
  return state;
}

std::vector<double> RealNumbers(const phi::DenseTensor& tensor) {
  return Numbers<double>(
      phi::IsComplexType(tensor.dtype())
          ? Dense(paddle::experimental::as_real(Wrapped(tensor)))
          : tensor);
}

// Empty if they agree.
std::string TensorDifference(phi::DenseTensor original, phi::DenseTensor port,
                             double tolerance) {
  using paddle::string::Sprintf;
  if (!IsFilled(original) && !IsFilled(port)) return "";
  if (!IsFilled(original) || !IsFilled(port)) return "only one has elements";
  if (original.dims() != port.dims() || original.dtype() != port.dtype())
    return Sprintf("the original gives %s[%s], and the port %s[%s]",
                   original.dtype(), original.dims(), port.dtype(),
                   port.dims());
  if (original.lod() != port.lod()) return "the LoD differs";
  MoveTo(phi::CPUPlace(), &original);
  MoveTo(phi::CPUPlace(), &port);
  if (std::memcmp(original.data(), port.data(),
                  original.numel() * phi::SizeOf(original.dtype())) == 0)
    return "";
  const std::vector<double> expected = RealNumbers(original);
  const std::vector<double> actual = RealNumbers(port);
  for (size_t i = 0; i < expected.size(); ++i) {
    const bool agrees = expected[i] == actual[i] ||
                        (std::isnan(expected[i]) && std::isnan(actual[i])) ||
                        (std::isfinite(expected[i]) &&
                         std::abs(expected[i] - actual[i]) <=
                             tolerance * (1 + std::abs(expected[i])));
    if (!agrees)
      return Sprintf(
          "number %d is %.17g in the original, and %.17g in the port", i,
          expected[i], actual[i]);
  }
  return tolerance > 0 ? "" : "the bits differ";
}

// A version's run on copies. It leaves the random numbers where they were.
class Trial {
 public:
  Trial(const Run& run, const Version& version)
      : run_(WithVariables(run, [](Variable variable, bool is_input) {
          if (is_input) variable.tensor = CopyOf(variable.tensor);
          return std::make_shared<Variable>(std::move(variable));
        })) {
    const std::mt19937_64 engine = *phi::GetCPURandomEngine(0);
    try {
      version(run_);
    } catch (const std::exception& error) {
      error_ = error.what();
    }
    *phi::GetCPURandomEngine(0) = engine;
  }

  // Empty if it agrees with that run, which has ended.
  std::string DifferenceFrom(const Run& original, double tolerance) const {
    if (!error_.empty()) return "only the port raises: " + error_;
    for (const auto& [slot, entries] : original.outputs) {
      const Entries& own = EntriesOf(run_.outputs, slot);
      for (size_t i = 0; i < entries.size(); ++i) {
        if (!entries[i]) continue;
        const std::string difference =
            TensorDifference(entries[i]->tensor, own[i]->tensor, tolerance);
        if (!difference.empty())
          return paddle::string::Sprintf("in output %s, %s", slot, difference);
      }
    }
    return "";
  }

 private:
  Run run_;
  std::string error_;
};

std::string InputsText(const Run& run) {
  std::string text;
  for (const auto& [slot, entries] : run.inputs) {
    for (const VariablePtr& each : entries) {
      if (each)
        text += paddle::string::Sprintf("%s %s %s[%s]", text.empty() ? "" : ",",
                                        slot, each->tensor.dtype(),
                                        each->tensor.dims());
    }
  }
  return text.empty() ? "" : "; with" + text;
}

}  // namespace

void SetShadowOptions(double rate, double tolerance) {
  ShadowState& state = TheShadowState();
  const std::lock_guard lock(state.mutex);
  state.rate = rate;
  state.tolerance = tolerance;
  state.tallies.clear();
}

std::map<std::string, ShadowTally> ShadowTallies() {
  const std::lock_guard lock(TheShadowState().mutex);
  return TheShadowState().tallies;
}

void RunShadowed(const Run& run, const Version& original, const Version& port) {
  ShadowState& state = TheShadowState();
  std::unique_lock lock(state.mutex);
  const auto earlier = static_cast<double>(state.tallies[run.type].runs++);
  const bool is_sampled =
      std::ceil((earlier + 1) * state.rate) > std::ceil(earlier * state.rate);
  const double tolerance = state.tolerance;
  lock.unlock();
  if (!is_sampled) return original(run);

  // These come first, since a kernel may write to its inputs.
  const Trial of_port(run, port);
  const Trial control(run, original);
  original(run);
  const std::string difference = of_port.DifferenceFrom(run, tolerance);
  const bool is_steady =
      difference.empty() || control.DifferenceFrom(run, tolerance).empty();

  lock.lock();
  ShadowTally& tally = state.tallies[run.type];
  if (difference.empty()) {
    ++tally.agreements;
  } else if (!is_steady) {
    ++tally.inconclusive;
  } else if (tally.disagreements++ == 0) {
    tally.first_difference = difference + InputsText(run);
    LOG(WARNING) << "The port of " << run.type
                 << " disagrees with its original: " << tally.first_difference;
  }
}

}  // namespace wrapper
