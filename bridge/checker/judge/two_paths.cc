#include "checker/judge/two_paths.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "checker/judge/in_paddle.h"
#include "checker/judge/registration.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

using End = Outcome::End;

bool IsFault(const Outcome& outcome) {
  return outcome.end == End::kCrashed || outcome.end == End::kHung;
}

// No program makes such a call, and the bridge lends a dense kernel the value.
bool WantsAnotherKindOfVariable(const Outcome& original) {
  return absl::StrContains(original.failure.message, ") The variable holds ");
}

// A phi kernel cannot be called so, and how that fails is the bridge's doing.
bool LacksARequiredInput(const OperatorFacts& op, const Case& call) {
  return std::any_of(
      op.inputs.begin(), op.inputs.end(), [&call](const SlotFacts& slot) {
        return !slot.optional &&
               paddle::framework::SlotEntries(call.inputs, slot.name).empty();
      });
}

// fluid tells kernels apart by layout too, where a phi kernel serves all.
bool AsksForAnotherLayout(const Subject& subject, const Outcome& original) {
  if (!absl::StrContains(original.failure.message, " has no fluid kernel for "))
    return false;
  const std::set<phi::DataType> types =
      RegisteredTypes(subject.op.name, subject.place);
  return std::any_of(types.begin(), types.end(), [&](phi::DataType dtype) {
    return absl::StrContains(original.failure.message,
                             " for " + phi::DataTypeToString(dtype) + " on " +
                                 subject.place.DebugString());
  });
}

// phi::Copy returns before it looks at its context if there is nothing to copy.
bool LacksContextForEmptyCopy(const Case& call, const Outcome& original) {
  return absl::StrContains(original.failure.message,
                           " needs its GPU's context") &&
         AnyTensor(call.inputs, [](const TensorData& each) {
           return !each.place.empty() && each.bytes.empty();
         });
}

// A Scalar or an IntArray demands sizes and converts types, as the port's
// value-tensor note says.
bool LeavesValueToPhi(const OperatorFacts& op, const Case& call,
                      const Outcome& original) {
  const std::vector<TensorData>& key =
      paddle::framework::SlotEntries(call.inputs, op.data_type);
  for (const SlotFacts& slot : op.inputs) {
    if (!slot.fills_value) continue;
    for (const TensorData& tensor :
         paddle::framework::SlotEntries(call.inputs, slot.name)) {
      const bool is_read_as_it_is =
          std::count(slot.dtypes.begin(), slot.dtypes.end(), tensor.dtype) >
              0 ||
          (slot.has_kernel_type && !key.empty() &&
           key.front().dtype == tensor.dtype);
      if (tensor.is_sparse() || (slot.one_element && tensor.dims != Shape{1}) ||
          (!original.finished() && !is_read_as_it_is))
        return true;
    }
  }
  return false;
}

// An input of the wrong type, on a way through the kernel that does not notice,
// may pass that type on to an output.
bool HasStrayType(const OperatorFacts& op, const Case& call,
                  const Outcome& original) {
  return std::any_of(
      op.inputs.begin(), op.inputs.end(), [&](const SlotFacts& slot) {
        const std::vector<TensorData>& tensors =
            paddle::framework::SlotEntries(call.inputs, slot.name);
        return slot.has_kernel_type &&
               std::any_of(tensors.begin(), tensors.end(),
                           [&original](const TensorData& tensor) {
                             return tensor.has_memory &&
                                    tensor.dtype != original.kernel.dtype &&
                                    !phi::IsComplexType(original.kernel.dtype);
                           });
      });
}

// Whether there is anything for the port to agree with.
bool IsWorthComparing(const Subject& subject, const Case& call,
                      const Outcome& original) {
  if (IsFault(original) || original.end == End::kTooCostly ||
      LeavesValueToPhi(subject.op, call, original))
    return false;
  // In place, an InferMeta gives the stray input its output's type.
  if (original.finished())
    return !call.damaged &&
           (call.in_place.empty() || !HasStrayType(subject.op, call, original));
  return !WantsAnotherKindOfVariable(original) &&
         !AsksForAnotherLayout(subject, original) &&
         !LacksContextForEmptyCopy(call, original) &&
         !LacksARequiredInput(subject.op, call);
}

std::string TransferDifference(const Outcome& original, const Outcome& port) {
  for (const std::string& input : port.transferred) {
    if (original.transferred.count(input) == 0)
      return "the port moves input " + input +
             " to another device, and the original does not";
  }
  return "";
}

}  // namespace

TwoPaths::TwoPaths(const Subject& subject)
    : subject_(subject),
      original_(Route::kLegacy, subject.place, subject.original_library,
                subject.is_emulated),
      port_(Route::kPhi, subject.place, subject.port_library,
            subject.is_emulated) {
  if (!subject.paddle) return;
  // A package takes the tensors for its emulated GPU on the CPU.
  paddle_.emplace(*subject.paddle,
                  subject.is_emulated ? phi::CPUPlace() : subject.place);
  starts_.emplace(subject.paddle->function);
}

double TwoPaths::AllowedNoise() const {
  // For GPU kernels whose atomics make the original disagree with itself.
  constexpr double kGpuTolerance = 1e-4;
  return std::max(subject_.leniency.tolerance, is_on_gpu() ? kGpuTolerance : 0);
}

RunSettings TwoPaths::SettingsFor(const Case& call) const {
  constexpr size_t kUsualBytes = 1 << 20;
  const size_t scale =
      limits_are_lifted_
          ? 64
          : std::min<size_t>(1 + CountBytes(call.inputs) / kUsualBytes, 64);
  RunSettings settings;
  settings.memory.max_tensor_bytes *= scale;
  settings.max_steps *= static_cast<int64_t>(scale * scale);
  settings.processor_seconds =
      std::min(settings.processor_seconds * static_cast<int>(scale), 60);
  return settings;
}

Run TwoPaths::Charged(Run run) {
  const bool is_emulated = subject_.is_emulated;
  const int64_t per_run = is_emulated ? 300'000 : 100'000;
  const int64_t per_new_process =
      is_on_gpu() && !is_emulated ? 50'000'000 : 3'000'000;
  const int64_t per_step = is_emulated ? 12 : 4;
  const Outcome& outcome = run.outcome;
  const bool lost_process = IsFault(outcome) && outcome.failure.kind.empty();
  work_ += (lost_process || run.spoils_process ? per_new_process : per_run) +
           per_step * (run.trace.steps +
                       static_cast<int64_t>(CountBytes(outcome.outputs) +
                                            CountBytes(outcome.inputs)));
  if (lost_process && outcome.end == End::kHung) ++timeouts_;
  return run;
}

Run TwoPaths::RunOriginal(const Case& call, const RunSettings& settings) {
  const auto execute = [&](const Case& each) {
    return Charged(original_.Execute(each, settings));
  };
  return starts_ ? starts_->RunOriginal(call, execute) : execute(call);
}

Run TwoPaths::RunPort(const Case& call, RunSettings settings) {
  // What the original only just managed must not be held against the port.
  constexpr int kHeadroom = 4;
  settings.memory.max_tensor_bytes *= kHeadroom;
  settings.max_steps *= kHeadroom;
  settings.processor_seconds *= 2;
  return Charged(port_.Execute(call, settings));
}

Finding TwoPaths::Examine(const Case& call) {
  RunSettings traced = SettingsFor(call);
  traced.with_sites = true;
  Finding finding;
  finding.original = RunOriginal(call, traced);
  const Outcome& first = finding.original.outcome;
  if (IsFault(first)) finding.kind = Finding::Kind::kOriginalFaults;
  if (!IsWorthComparing(subject_, call, first)) return finding;
  if (first.finished() && !call.build_time && !RepeatOriginal(call, &finding))
    return finding;

  if (paddle_) {
    ExamineInPaddle(call, &finding);
    return finding;
  }
  finding.port = RunPort(call, traced);
  if (call.build_time) {
    ExamineBuildTime(call, &finding);
  } else {
    finding.difference = EndingDifference(first, finding.port.outcome);
    if (first.finished() && finding.difference.empty()) {
      finding.difference = ResultDifference(call, finding);
      if (subject_.is_emulated) {
        ExamineSchedules(call, &finding);
      } else if (is_on_gpu() && !finding.difference.empty() &&
                 !AllowForRaces(call, &finding)) {
        return finding;
      }
    }
  }
  if (finding.difference.empty()) {
    finding.kind =
        first.finished() ? Finding::Kind::kAgree : Finding::Kind::kBothReject;
  } else if ((first.finished() && !call.build_time) ||
             RepeatOriginal(call, &finding)) {
    finding.kind = Finding::Kind::kDiffer;
  } else {
    finding.difference = {};
  }
  return finding;
}

Finding TwoPaths::ExamineAfresh(const Case& call) {
  original_.Stop();
  port_.Stop();
  if (paddle_) paddle_->Restart();
  return Examine(call);
}

bool TwoPaths::RepeatOriginal(const Case& call, Finding* finding) {
  RunSettings settings = SettingsFor(call);
  settings.memory.poison = kSecondPoison;
  finding->again = RunOriginal(call, settings).outcome;
  const Outcome& first = finding->original.outcome;
  // Without its margins, a stray read would cost the GPU's process.
  if (is_on_gpu() && first.finished() && finding->again.finished() &&
      !Reference(first, finding->again).IsStable(AllowedNoise())) {
    finding->kind = Finding::Kind::kUnstable;
    return false;
  }
  // A run of its own, since Eigen's sums depend on how a tensor is aligned.
  settings.memory.guard_below = true;
  Run below = RunOriginal(call, settings);
  if (IsFault(below.outcome)) {
    finding->kind = Finding::Kind::kOriginalFaults;
    finding->original = std::move(below);
    return false;
  }
  bool is_stable = finding->again.end == first.end &&
                   below.outcome.end == first.end &&
                   finding->again.failure.message == first.failure.message;
  if (is_stable && first.finished() && call.build_time) {
    is_stable = BuildTimeDifference(first, finding->again, {}).empty();
  } else if (is_stable && first.finished()) {
    const Reference reference(first, finding->again);
    finding->tolerance =
        reference.IsStable() ? subject_.leniency.tolerance : AllowedNoise();
    finding->is_sound = is_stable = reference.IsStable(finding->tolerance);
  }
  if (!is_stable) finding->kind = Finding::Kind::kUnstable;
  return is_stable;
}

bool TwoPaths::AllowForRaces(const Case& call, Finding* finding) {
  constexpr int kRepeats = 30;
  const Outcome& first = finding->original.outcome;
  RunSettings settings = SettingsFor(call);
  settings.memory.poison = kSecondPoison;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const Outcome again = RunOriginal(call, settings).outcome;
    if (!again.finished() ||
        !Reference(first, again).IsStable(AllowedNoise())) {
      *finding = {Finding::Kind::kUnstable, {}, std::move(finding->original)};
      return false;
    }
    original_races_ |= !Reference(first, again).IsStable();
  }
  if (original_races_) {
    finding->tolerance = AllowedNoise();
    finding->difference = ResultDifference(call, *finding);
  }
  return true;
}

void TwoPaths::ExamineSchedules(const Case& call, Finding* finding) {
  const Outcome& first = finding->original.outcome;
  const Reference reference(first, finding->again);
  const auto under = [&](const GpuSchedule& schedule) {
    RunSettings settings = SettingsFor(call);
    settings.schedule = schedule;
    return settings;
  };
  StrictSchedules::Trial trial{first,
                               reference,
                               [&](const GpuSchedule& each) {
                                 return RunOriginal(call, under(each)).outcome;
                               },
                               [&](const GpuSchedule& each) {
                                 return RunPort(call, under(each)).outcome;
                               },
                               subject_.leniency,
                               call.seed};
  trial.leniency.tolerance =
      std::max(AllowedNoise(), RoundingOf(first.outputs));
  trial.leniency.any_inferred_type = HasStrayType(subject_.op, call, first);
  if (finding->difference.is_about_values &&
      StrictSchedules::RoundsByOrder(trial)) {
    finding->tolerance = trial.leniency.tolerance;
    finding->difference = ResultDifference(call, *finding);
  }
  if (finding->difference.empty())
    finding->difference = schedules_.PortDifference(&trial);
  finding->races = trial.races;
}

std::optional<Outcome> TwoPaths::RunInPaddle(const Case& call) {
  constexpr int kSecondsForPython = 5;
  if (!paddle_) return std::nullopt;
  return paddle_->Execute(
      call, 2 * SettingsFor(call).processor_seconds + kSecondsForPython);
}

void TwoPaths::CountPortsLines(const std::vector<Case>& cases,
                               const std::string& folder) {
  if (paddle_) {
    paddle_->Restart();
    paddle_->TellCounters("reset");
    for (const Case& call : cases) RunInPaddle(call);
    return paddle_->TellCounters("dump");
  }
  port_.StartCounting();
  for (const Case& call : cases) RunPort(call, SettingsFor(call));
  port_.WriteCounts(folder);
}

bool TwoPaths::ForwardCanRunInPaddle(const Case& call) {
  return std::all_of(
      call.forward.begin(), call.forward.end(), [this](const Case& forward) {
        RunSettings below = SettingsFor(forward);
        below.memory.guard_below = true;
        const Outcome outcome = RunOriginal(forward, below).outcome;
        return !IsFault(outcome) && FitsPaddlesTensors(outcome.outputs);
      });
}

RunSettings TwoPaths::SettingsAsInPaddle(const Case& call) {
  RunSettings settings = SettingsFor(call);
  settings.memory.poison = 0;
  settings.memory.guard_below = true;
  return settings;
}

bool TwoPaths::ChangesAsInPaddle(const Case& call, const Finding& finding) {
  RunSettings settings = SettingsAsInPaddle(call);
  settings.flushes_subnormals = paddle_->was_in_predictor();
  const Outcome outcome = RunOriginal(call, settings).outcome;
  const Outcome& first = finding.original.outcome;
  if (!first.finished() || !outcome.finished()) return outcome.end != first.end;
  const double tolerance = std::max(AllowedNoise(), RoundingOf(first.outputs));
  return !Reference(first, finding.again)
              .RunDifference(outcome, tolerance)
              .empty();
}

bool TwoPaths::IsBindingInPaddle(const Case& call, const Outcome& original) {
  if (!IsComparableInPaddle(call, original) ||
      (subject_.op.forward && call.forward.empty()))
    return false;
  if (!ForwardCanRunInPaddle(call)) return false;
  if (original.finished() || IsOperatorsOwnRejection(original)) return true;
  // A package makes the checks with which fluid chose a kernel, also those that
  // the framework made for the operator.
  return !call.build_time && !subject_.op.forward &&
         !original_.ChoosesAKernel(call);
}

void TwoPaths::ExamineInPaddle(const Case& call, Finding* finding) {
  Outcome original = finding->original.outcome;
  if (!starts_ || !paddle_ || !IsBindingInPaddle(call, original)) return;
  std::optional<Outcome> port = RunInPaddle(call);
  if (!port) return;
  port->kernel.name = call.op;
  finding->port = Charged({std::move(*port)});
  Outcome again = finding->again;
  const auto on_zeros = [this](const Case& each) {
    return RunOriginal(each, SettingsAsInPaddle(each));
  };
  if (original.finished() && !call.build_time) {
    if (unstated_start_.empty())
      unstated_start_ = starts_->UnstatedStart(call, original, again);
    starts_->Complete(call, on_zeros, &original, &again);
  }
  const Disagreement difference =
      DifferenceInPaddle(call, original, again, finding->port.outcome,
                         paddle_->forward_results().has_value(),
                         subject_.leniency, &finding->tolerance);
  if (difference.empty()) {
    paddle_rounds_otherwise_ |= finding->tolerance > AllowedNoise();
    finding->kind = original.finished() ? Finding::Kind::kAgree
                                        : Finding::Kind::kBothReject;
    return;
  }
  const auto run_original = [this](const Case& each) {
    return RunOriginal(each, SettingsFor(each)).outcome;
  };
  const Outcome& first = finding->original.outcome;
  // A package's gradient starts from the package's own forward results, which
  // the forward operator's check judges. Where the run did not report them, the
  // original's from a package's memory stand in.
  if (!call.forward.empty()) {
    const std::optional<Outcome>& own = paddle_->forward_results();
    if (ChangesAfterForward(
            own ? *own : starts_->RunFromStarts(call.forward.front(), on_zeros),
            call, first, finding->again, run_original))
      return;
  }
  if (difference.is_about_values &&
      (paddle_rounds_otherwise_ ||
       ShowsRounding(first.outputs, finding->port.outcome.outputs)) &&
      MagnifiesRounding(call, first, finding->again, run_original))
    return;
  if (difference.is_about_values &&
      DiffersOnlyInBytesOfTrue(first.outputs, finding->port.outcome.outputs))
    return;
  // Where fluid cast an input to the kernel's type, a package raises.
  if (original.finished()
          ? finding->port.outcome.end == End::kRejected && !call.build_time &&
                MayCastAnInput(subject_.op, call, original)
          : !RepeatOriginal(call, finding))
    return;
  if (!call.build_time && ChangesAsInPaddle(call, *finding)) return;
  finding->kind = Finding::Kind::kDiffer;
  const std::string stage = call.build_time               ? "at build time, "
                            : paddle_->was_in_predictor() ? "in the predictor, "
                                                          : "";
  finding->difference = difference.In("inside Paddle, " + stage);
}

void TwoPaths::ExamineBuildTime(const Case& call, Finding* finding) {
  const Outcome& port = finding->port.outcome;
  std::string difference =
      BuildTimeDifference(finding->original.outcome, port, subject_.leniency);
  if (difference.empty() && port.finished()) {
    Case at_run_time = call;
    at_run_time.build_time = false;
    const Outcome made = RunOriginal(at_run_time, SettingsFor(call)).outcome;
    if (made.finished() && !HasStrayType(subject_.op, call, made))
      difference = InferredTypeDifference(made.outputs, port.inferred);
  }
  if (!difference.empty()) finding->difference = "at build time, " + difference;
}

Disagreement TwoPaths::ResultDifference(const Case& call,
                                        const Finding& finding) {
  const Outcome& original = finding.original.outcome;
  const Outcome& port = finding.port.outcome;
  Leniency leniency = subject_.leniency;
  leniency.tolerance = finding.tolerance;
  leniency.any_inferred_type = HasStrayType(subject_.op, call, original);
  const Reference reference(original, finding.again);
  Disagreement difference =
      ProvenanceDifference(subject_, call, original, port);
  if (difference.empty()) difference = reference.Difference(port, leniency);
  if (difference.empty() && !call.moved_by_registration)
    difference = TransferDifference(original, port);
  if (difference.empty()) {
    difference = RegistrationDifference(
        subject_, call, original, port.kernel, [&](const Case& cast) {
          const Outcome outcome = RunOriginal(cast, SettingsFor(cast)).outcome;
          if (!outcome.finished()) return CastEffect::kFails;
          return reference.OutputDifference(outcome, leniency.tolerance).empty()
                     ? CastEffect::kNone
                     : CastEffect::kChangesResult;
        });
  }
  // Now and then, the port is watched for reaching below a tensor.
  if (difference.empty() && call.seed % 4 == 0) {
    RunSettings below = SettingsFor(call);
    below.memory.guard_below = true;
    difference = EndingDifference(original, RunPort(call, below).outcome);
  }
  return difference;
}

bool TwoPaths::OriginalAlwaysGives(const Case& call, const Run& first) {
  constexpr int64_t kStepsInAll = 200'000'000;
  RunSettings settings = SettingsFor(call);
  settings.memory.poison = kSecondPoison;
  for (int64_t left =
           std::clamp<int64_t>(kStepsInAll / (first.trace.steps + 1), 3, 200);
       left > 0; --left) {
    const Outcome again = RunOriginal(call, settings).outcome;
    if (again.end != first.outcome.end) return false;
    if (again.finished() &&
        !Reference(first.outcome, again).IsStable(AllowedNoise()))
      return false;
  }
  // Far past a heap block, each path finds its own steady neighbours.
  settings.memory.loud_heap_slack = true;
  const Outcome loud = RunOriginal(call, settings).outcome;
  return !first.outcome.finished() || !loud.finished() ||
         Reference(first.outcome, loud).IsStable(AllowedNoise());
}

}  // namespace fluid2phi::checker
