// Runs one case on the original and on the port, and says what that shows.
#pragma once

#include <optional>
#include <string>

#include "cases/compare.h"
#include "checker/judge/output_starts.h"
#include "checker/judge/schedules.h"
#include "checker/operator_facts.h"
#include "checker/run/paddle_process.h"
#include "checker/run/worker.h"

namespace fluid2phi::checker {

struct Subject {
  OperatorFacts op;
  // The original is already loaded. Only the port's child processes load the
  // port.
  std::string original_library;
  std::string port_library;
  phi::Place place = phi::CPUPlace();
  Leniency leniency;
  // If set, the port runs there, and has no library here.
  std::optional<PaddleSettings> paddle;
  // Whether the two libraries were built for the emulated GPU.
  bool is_emulated = false;
};

struct Finding {
  enum class Kind {
    kAgree,
    kBothReject,
    kDiffer,
    kOriginalFaults,
    kUnstable,
    kNotJudged
  };

  Kind kind = Kind::kNotJudged;
  Disagreement difference;
  // With a fault, the run that showed it.
  Run original;
  // The original under the second poison.
  Outcome again;
  Run port;
  // Whether the original ran to a result that can be relied on.
  bool is_sound = false;
  double tolerance = 0;
  // Whether another order of the emulated GPU's threads changes the original.
  bool races = false;
};

class TwoPaths {
 public:
  explicit TwoPaths(const Subject& subject);

  Finding Examine(const Case& call);
  // In new processes, which no earlier case can have damaged.
  Finding ExamineAfresh(const Case& call);
  // On a small case, an original that seeds itself often agrees twice by
  // chance.
  bool OriginalAlwaysGives(const Case& call, const Run& first);

  Run RunOriginal(const Case& call, const RunSettings& settings);
  Run RunPort(const Case& call, RunSettings settings);
  // Runs `cases` on the port alone, which writes its line counts under
  // `folder`.
  void CountPortsLines(const std::vector<Case>& cases,
                       const std::string& folder);
  // The limits grow with the inputs.
  RunSettings SettingsFor(const Case& call) const;
  // For cases that a user chose.
  void LiftLimits(bool lifted) { limits_are_lifted_ = lifted; }

  Worker& original() { return original_; }
  bool is_on_gpu() const { return subject_.place != phi::CPUPlace(); }
  // About a nanosecond each, but counted, so that one seed gives one result.
  int64_t work() const { return work_; }
  // Runs that only the processor's time could end.
  int timeouts() const { return timeouts_; }
  // In a package: an output that fluid may have run in place, if a case showed
  // one that the package starts from zeros unasked.
  const std::string& unstated_start() const { return unstated_start_; }

 private:
  Run Charged(Run run);
  std::optional<Outcome> RunInPaddle(const Case& call);
  // Inside Paddle a gradient's forward operator runs too, and has no guards.
  bool ForwardCanRunInPaddle(const Case& call);
  // With memory like a package's, which starts as zeros and is aligned.
  RunSettings SettingsAsInPaddle(const Case& call);
  // Whether the original gives another result there. It may treat both poisons
  // alike, and Eigen's vector code differs from its scalar code on infinities.
  // After a run in the predictor, subnormal numbers are also flushed.
  bool ChangesAsInPaddle(const Case& call, const Finding& finding);
  // Whether the package has to give the same answer as the original.
  bool IsBindingInPaddle(const Case& call, const Outcome& original);
  void ExamineInPaddle(const Case& call, Finding* finding);
  void ExamineBuildTime(const Case& call, Finding* finding);
  // False if the original's runs are no reference.
  bool RepeatOriginal(const Case& call, Finding* finding);
  // Threads that race often give one result several times in a row, so the
  // original runs more often before a difference counts. False as above.
  bool AllowForRaces(const Case& call, Finding* finding);
  void ExamineSchedules(const Case& call, Finding* finding);
  Disagreement ResultDifference(const Case& call, const Finding& finding);
  double AllowedNoise() const;

  const Subject& subject_;
  Worker original_;
  Worker port_;
  std::optional<PaddleProcess> paddle_;
  std::optional<OutputStarts> starts_;
  StrictSchedules schedules_;
  std::string unstated_start_;
  bool limits_are_lifted_ = false;
  bool original_races_ = false;
  // Whether a case has only agreed within rounding, as with Paddle's BLAS.
  bool paddle_rounds_otherwise_ = false;
  int64_t work_ = 0;
  int timeouts_ = 0;
};

}  // namespace fluid2phi::checker
