#include "fluid2phi/shadow.h"
#include "fluid2phi/half_rounding.h"

#include <glog/logging.h>

#include <cmath>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "absl/strings/numbers.h"
#include "cases/case_file.h"
#include "cases/compare.h"
#include "cases/variables.h"
#include "fluid2phi/routing.h"
#include "live_checks.h"
#include "paddle/phi/core/generator.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;
using checker::Case;
using checker::Outcome;

ShadowOptions Validated(ShadowOptions options) {
  PADDLE_ENFORCE(
      options.rate >= 0 && options.rate <= 1 && options.tolerance >= 0,
      common::errors::InvalidArgument(
          "A shadow's rate is from 0 to 1, and its tolerance at least 0; they "
          "are %g and %g.",
          options.rate, options.tolerance));
  return options;
}

ShadowOptions ShadowOptionsOfEnvironment() {
  ShadowOptions options;
  for (const auto& [name, number] :
       {std::pair("FLUID2PHI_SHADOW_RATE", &options.rate),
        std::pair("FLUID2PHI_SHADOW_TOLERANCE", &options.tolerance)}) {
    const char* text = std::getenv(name);
    PADDLE_ENFORCE(text == nullptr || absl::SimpleAtod(text, number),
                   common::errors::InvalidArgument(
                       "%s must be a number, not \"%s\".", name, text));
  }
  if (const char* folder = std::getenv("FLUID2PHI_SHADOW_DIR"))
    options.folder = folder;
  return Validated(options);
}

struct ShadowState {
  // The caller holds the mutex.
  const ShadowOptions& Options() {
    return options ? *options : options.emplace(ShadowOptionsOfEnvironment());
  }

  std::mutex mutex;
  std::optional<ShadowOptions> options;
  std::map<std::string, ShadowTally> tallies;
};

ShadowState& Shadow() {
  static auto* const state = new ShadowState;
  return *state;
}

// Where the generators stand, so that each run draws the same numbers.
class RandomState {
 public:
  explicit RandomState(const phi::Place& place)
      : engine_(*phi::GetCPURandomEngine(0)),
        gpu_(phi::DefaultCUDAGenerator(place.device)),
        seed_and_offset_(gpu_->IncrementOffset(0)) {}

  void Restore() const {
    // Left alone if unchanged, since other threads may be drawing.
    if (*phi::GetCPURandomEngine(0) != engine_)
      *phi::GetCPURandomEngine(0) = engine_;
    if (gpu_->IncrementOffset(0) == seed_and_offset_) return;
    gpu_->SetCurrentSeed(seed_and_offset_.first);
    gpu_->IncrementOffset(seed_and_offset_.second);
  }

 private:
  std::mt19937_64 engine_;
  std::shared_ptr<phi::Generator> gpu_;
  std::pair<uint64_t, uint64_t> seed_and_offset_;
};

class ShadowedCall {
 public:
  explicit ShadowedCall(const KernelRun& run)
      : op_(run.op()),
        place_(run.key().place_),
        variables_(run.variables()),
        random_(place_),
        call_(checker::Capture(op_, variables_, place_)),
        port_(RunOnCopies(call_, Route::kPhi)) {}

  // `rejection` is null if the fluid kernel finished.
  void Judge(const std::exception* rejection) const {
    std::unique_lock lock(Shadow().mutex);
    const ShadowOptions options = Shadow().Options();
    lock.unlock();
    const std::optional<std::string> difference = Difference(
        rejection != nullptr ? checker::RejectionOf(*rejection)
                             : checker::ReadOutcome(variables_, place_),
        {options.tolerance});
    lock.lock();
    ShadowTally& tally = Shadow().tallies[call_.op];
    ++(!difference           ? tally.inconclusive
       : difference->empty() ? tally.agreements
                             : tally.disagreements);
    if (difference && !difference->empty())
      Record(*difference, options.folder, &tally);
  }

 private:
  Outcome RunOnCopies(const Case& call, Route route) const {
    const RandomState now(place_);
    random_.Restore();
    Outcome outcome;
    try {
      fluid::Scope scope;
      checker::Populate(call, op_, place_, &scope);
      RunOn(route, op_, scope, place_);
      outcome =
          checker::ReadOutcome({op_.Inputs(), op_.Outputs(), scope}, place_);
    } catch (const std::exception& error) {
      outcome = checker::RejectionOf(error);
    }
    now.Restore();
    return outcome;
  }

  Case WithPoisonedOutputs(const Outcome& original, uint8_t poison) const {
    Case call = call_;
    call.held = original.outputs;
    for (auto& slot : call.held) {
      for (checker::TensorData& held : slot.second)
        held.bytes.assign(held.bytes.size(), static_cast<char>(poison));
    }
    return call;
  }

  // Empty if the run shows nothing; an empty text if the two agree.
  std::optional<std::string> Difference(
      const Outcome& original, const checker::Leniency& leniency) const {
    if (port_.end == Outcome::End::kTooCostly) return std::nullopt;
    if (!original.finished() || !port_.finished())
      return checker::EndingDifference(original, port_);
    const checker::Disagreement difference =
        checker::Reference(original, original).Difference(port_, leniency);
    if (!difference.is_about_values) return difference.text;

    // Rounding a half type otherwise than fluid did is no fault of the port.
    const HalvesRoundedAsPhi same_rounding;
    const Outcome rounded = RunOnCopies(call_, Route::kLegacy);
    if (rounded.finished() && checker::Reference(rounded, rounded)
                                  .Difference(port_, leniency)
                                  .empty())
      return "";

    // The original may leave bytes unwritten, or never repeat itself.
    const Case poisoned = WithPoisonedOutputs(original, checker::kFirstPoison);
    const Outcome port = RunOnCopies(poisoned, Route::kPhi);
    const Outcome first = RunOnCopies(poisoned, Route::kLegacy);
    const Outcome second = RunOnCopies(
        WithPoisonedOutputs(original, checker::kSecondPoison), Route::kLegacy);
    if (!first.finished() || !second.finished()) return std::nullopt;
    const checker::Reference reference(first, second);
    if (!reference.IsStable(leniency.tolerance)) return std::nullopt;
    if (reference.unwritten_output().empty() || !port.finished())
      return difference.text;
    return reference.Difference(port, leniency).text;
  }

  void Record(const std::string& difference, const std::string& folder,
              ShadowTally* tally) const {
    constexpr int kSavedOfEach = 10;
    if (tally->disagreements > kSavedOfEach) return;
    if (tally->first_difference.empty()) tally->first_difference = difference;
    std::string where;
    try {
      if (!folder.empty())
        where =
            "; saved as " + tally->saved_cases.emplace_back(checker::SaveCaseIn(
                                folder, call_, place_, difference));
    } catch (const std::exception& error) {
      where = std::string("; not saved: ") + error.what();
    }
    LOG(WARNING) << "fluid2phi: the port of " << call_.op
                 << " disagrees: " << difference << where;
  }

  const fluid::OperatorBase& op_;
  const phi::Place place_;
  // The caller's own, where the run's are replaced by moved copies.
  const fluid::RuntimeContext variables_;
  const RandomState random_;
  const Case call_;
  const Outcome port_;
};

// Nothing that the shadow does may fail the program.
template <typename Step>
void OrInconclusive(const std::string& op_type, Step step) {
  try {
    step();
  } catch (const std::exception&) {
    const std::lock_guard lock(Shadow().mutex);
    ++Shadow().tallies[op_type].inconclusive;
  }
}

}  // namespace

void SetShadowOptions(const ShadowOptions& options) {
  const std::lock_guard lock(Shadow().mutex);
  Shadow().options = Validated(options);
  Shadow().tallies.clear();
}

std::map<std::string, ShadowTally> ShadowTallies() {
  const std::lock_guard lock(Shadow().mutex);
  return Shadow().tallies;
}

bool IsShadowed(const std::string& op_type) {
  const std::lock_guard lock(Shadow().mutex);
  const double rate = Shadow().Options().rate;
  const auto before = static_cast<double>(Shadow().tallies[op_type].runs++);
  return std::ceil((before + 1) * rate) > std::ceil(before * rate);
}

void RunWithShadow(KernelRun* run) {
  const std::string& type = run->op().Type();
  std::optional<ShadowedCall> shadow;
  OrInconclusive(type, [&] { shadow.emplace(*run); });
  if (!shadow) return run->RunLegacyKernel();
  try {
    run->RunLegacyKernel();
  } catch (const std::exception& error) {
    OrInconclusive(type, [&] { shadow->Judge(&error); });
    throw;
  }
  OrInconclusive(type, [&] { shadow->Judge(nullptr); });
}

}  // namespace fluid2phi
