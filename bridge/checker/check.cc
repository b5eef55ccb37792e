#include "checker/check.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "checker/compare.h"
#include "checker/poisoned_memory.h"
#include "checker/search.h"
#include "checker/worker.h"
#include "paddle/fluid/framework/op_info.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

using End = Outcome::End;

// Budgets count runs, not seconds, so that one seed gives one result.
constexpr int kRunsPerCase = 30;
constexpr int kBaseRuns = 3000;
constexpr int kMaxHangs = 3;
constexpr int kMaxFailures = 30;
constexpr int kRepeatsBeforeBlame = 200;
// For GPU kernels whose atomics make the original disagree with itself.
constexpr double kGpuTolerance = 1e-4;

std::vector<phi::DataType> RegisteredTypes(const std::string& op,
                                           const phi::Place& place) {
  std::set<phi::DataType> types;
  for (const auto& kernel :
       paddle::framework::OpInfoMap::Instance().Get(op).kernels) {
    if (kernel.first.place_.GetType() != place.GetType()) continue;
    types.insert(
        paddle::framework::TransToPhiDataType(kernel.first.data_type_));
  }
  return {types.begin(), types.end()};
}

std::string Ending(const Outcome& outcome) {
  if (outcome.end == End::kFinished) return "runs to the end";
  const char* verb =
      outcome.end == End::kRejected ? "rejects the case: " : "crashes: ";
  return verb + outcome.failure.message;
}

class Session {
 public:
  Session(const OperatorFacts& op, const CheckOptions& options)
      : op_(op),
        options_(options),
        dtypes_(RegisteredTypes(op.name, options.place)),
        original_(Route::kLegacy, options.place, ""),
        port_(Route::kPhi, options.place, options.port_library) {}

  Verdict Search() {
    Random random(options_.seed);
    InputSearch search(
        op_, [this](const Case& call) { return RunAndJudge(call); }, &random);
    const int64_t budget = kBaseRuns + int64_t{kRunsPerCase} * options_.cases;
    for (int64_t attempt = 0;
         !dtypes_.empty() && std::max(runs_, attempt) < budget && !Done();
         ++attempt) {
      search.Next(dtypes_[attempt % dtypes_.size()]);
    }
    verdict_.lacking = Lacking();
    if (verdict_.cases == 0 && !last_obstacle_.empty()) {
      verdict_.lacking.push_back("a case that the original accepts; last, it " +
                                 last_obstacle_);
    }
    return verdict_;
  }

  Verdict Replay(const Case& call) {
    RunAndJudge(call);
    if (verdict_.original_crashes + verdict_.unstable > 0) {
      verdict_.lacking = {"a case on which the original runs reliably"};
    }
    return verdict_;
  }

 private:
  double AllowedNoise() const {
    return options_.place == phi::CPUPlace() ? 0 : kGpuTolerance;
  }

  bool Done() const {
    if (failures_ >= kMaxFailures || hangs_ >= kMaxHangs || coincidences_ > 0)
      return true;
    if (verdict_.cases < options_.cases) return false;
    return failures_ > 0 || options_.cases < kMinimumCases || Lacking().empty();
  }

  // Every case of the operator is judged, also those that the search discards.
  Outcome RunAndJudge(const Case& call) {
    ++runs_;
    Outcome outcome = original_.Run(call, kFirstPoison);
    if (outcome.end == End::kHung) ++hangs_;
    if (outcome.end != End::kFinished) last_obstacle_ = Ending(outcome);
    if (call.op != op_.name ||
        !seen_.insert(std::hash<nlohmann::json>()(call)).second)
      return outcome;
    const std::string suspicion = Judge(call, outcome);
    if (suspicion.empty()) return outcome;
    if (!IsBestFailureYet(call, suspicion)) {
      ++failures_;
      return outcome;
    }

    // An earlier case may have damaged a child, so new ones must confirm it.
    original_.Stop();
    port_.Stop();
    const Outcome fresh = original_.Run(call, kFirstPoison);
    const std::string difference = Judge(call, fresh);
    if (difference.empty()) return outcome;
    if (AlwaysGives(call, fresh)) {
      ++failures_;
      verdict_.smallest_failure = call;
      verdict_.difference = difference;
    } else {
      ++verdict_.unstable;
      ++coincidences_;
    }
    return outcome;
  }

  // On a small case, an original that seeds itself often agrees twice by
  // chance.
  bool AlwaysGives(const Case& call, const Outcome& first) {
    for (int repeat = 0; repeat < kRepeatsBeforeBlame; ++repeat) {
      const Outcome again = original_.Run(call, kSecondPoison);
      if (again.end != first.end) return false;
      if (again.end == End::kFinished &&
          !Reference(first, again).IsStable(AllowedNoise()))
        return false;
    }
    return true;
  }

  // Returns how the port differs, or counts the case for what it is worth.
  std::string Judge(const Case& call, const Outcome& first) {
    if (first.end == End::kCrashed || first.end == End::kHung) {
      ++verdict_.original_crashes;
      return "";
    }
    const Outcome port = port_.Run(call, kFirstPoison);
    if (port.end == End::kHung) ++hangs_;
    if (first.end == End::kRejected && port.end == End::kRejected) {
      ++verdict_.rejected;
      return "";
    }
    const Outcome second = original_.Run(call, kSecondPoison);
    if (second.end != first.end ||
        second.failure.message != first.failure.message) {
      ++verdict_.unstable;
      return "";
    }
    std::string endings = absl::StrCat("the original ", Ending(first),
                                       "; the port ", Ending(port));
    if (first.end != End::kFinished) return endings;

    const Reference reference(first, second);
    if (!reference.IsStable(AllowedNoise())) {
      ++verdict_.unstable;
      return "";
    }
    if (port.end != End::kFinished) return endings;
    if (!reference.IsStable()) verdict_.tolerance = AllowedNoise();
    verdict_.has_infer_meta |= !port.inferred.empty();
    std::string difference = ProvenanceFault(call, first, port);
    if (difference.empty())
      difference = reference.Difference(port, verdict_.tolerance);
    if (difference.empty() && reference.has_substance())
      Count(call, first, reference);
    return difference;
  }

  std::string ProvenanceFault(const Case& call, const Outcome& original,
                              const Outcome& port) const {
    if (original.is_phi || original.library != options_.original_library) {
      return "the original's kernel came from " + original.library;
    }
    if (!port.is_phi || port.library != options_.port_library) {
      return "the port's kernel came from " + port.library;
    }
    for (const Outcome* outcome : {&original, &port}) {
      if (outcome->place != options_.place.DebugString()) {
        return absl::StrCat("a kernel ran on ", outcome->place, ", not on ",
                            options_.place.DebugString());
      }
    }
    const auto& key =
        paddle::framework::SlotEntries(call.inputs, op_.data_type);
    if (!key.empty() && key.front().dtype != original.dtype) {
      return absl::StrCat("the original did not take its kernel's type from ",
                          op_.data_type);
    }
    return "";
  }

  void Count(const Case& call, const Outcome& outcome,
             const Reference& reference) {
    ++verdict_.cases;
    if (reference.leaves_bytes_unwritten()) ++verdict_.with_unwritten_output;
    verdict_.dtypes.insert(phi::DataTypeToString(outcome.dtype));
    for (const SlotFacts& slot : op_.inputs) {
      presence_.insert(Presence(
          "input", slot,
          !paddle::framework::SlotEntries(call.inputs, slot.name).empty()));
    }
    for (const SlotFacts& slot : op_.outputs) {
      const auto& wanted =
          paddle::framework::SlotEntries(call.outputs, slot.name);
      const bool all = !wanted.empty() &&
                       std::count(wanted.begin(), wanted.end(), false) == 0;
      presence_.insert(Presence("output", slot, all));
    }
  }

  static std::string Presence(const char* side, const SlotFacts& slot,
                              bool present) {
    return absl::StrCat("a case ", present ? "with " : "without ", side, " ",
                        slot.name);
  }

  // A wrong number tells more than a different way to fail.
  bool IsBestFailureYet(const Case& call, const std::string& difference) const {
    const auto size = [](const Case& each, const std::string& text) {
      return std::pair(text.find("differing element") == std::string::npos,
                       CountBytes(each.inputs));
    };
    return !verdict_.smallest_failure ||
           size(call, difference) <
               size(*verdict_.smallest_failure, verdict_.difference);
  }

  std::vector<std::string> Lacking() const {
    std::vector<std::string> lacking;
    if (verdict_.cases < kMinimumCases) {
      lacking.push_back(
          absl::StrCat(kMinimumCases, " cases (", verdict_.cases, " agreed)"));
    }
    if (verdict_.cases == 0) return lacking;
    if (coincidences_ > 0)
      lacking.emplace_back("an original that gives the same result each time");
    for (const phi::DataType dtype : dtypes_) {
      const std::string name = phi::DataTypeToString(dtype);
      if (verdict_.dtypes.count(name) == 0)
        lacking.push_back("a case of type " + name);
    }
    for (const auto& [side, slots] :
         {std::pair("input", &op_.inputs), std::pair("output", &op_.outputs)}) {
      for (const SlotFacts& slot : *slots) {
        for (const bool present : {true, false}) {
          const std::string wanted = Presence(side, slot, present);
          if (slot.optional && presence_.count(wanted) == 0)
            lacking.push_back(wanted);
        }
      }
    }
    return lacking;
  }

  const OperatorFacts& op_;
  const CheckOptions& options_;
  std::vector<phi::DataType> dtypes_;
  Worker original_;
  Worker port_;
  Verdict verdict_;
  std::unordered_set<size_t> seen_;
  std::set<std::string> presence_;
  std::string last_obstacle_;
  int64_t runs_ = 0;
  int hangs_ = 0;
  int failures_ = 0;
  // Cases that showed the original to be random, so that agreement may be luck
  // too.
  int coincidences_ = 0;
};

}  // namespace

Verdict Check(const OperatorFacts& op, const CheckOptions& options) {
  return Session(op, options).Search();
}

Verdict Replay(const OperatorFacts& op, const Case& call,
               const CheckOptions& options) {
  return Session(op, options).Replay(call);
}

}  // namespace fluid2phi::checker
