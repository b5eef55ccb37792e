#include "verify/checker_runs.h"

#include "base/processes.h"
#include "verify/resumption.h"

namespace fluid2phi {
namespace {

// In a saved case: only a build with redzones shows the original's fault.
constexpr char kNeedsRedzones[] = "redzones";

void TakeGuardedResult(CheckerResult guarded, CheckerResult* result) {
  json::Array* faults = guarded.verdict.getArray("original_faults");
  if (faults == nullptr) return;
  for (json::Value& fault : *faults) {
    (*fault.getAsObject()->getObject("case"))[kNeedsRedzones] = true;
  }
  // The checks slow the original down.
  guarded.verdict.erase("time_ratio");
  if (const std::optional<double> ratio =
          result->verdict.getNumber("time_ratio"))
    guarded.verdict["time_ratio"] = *ratio;
  *result = std::move(guarded);
}

Results CheckAll(const CheckerRuns& runs, const char* title,
                 const Operators& operators, Backend backend,
                 const CheckedBuild& build) {
  Results results;
  for (const ManifestOperator* op : operators) results[op];
  const Resumption resumption(build, runs.options);
  RunInParallel(title, operators.size(), runs.jobs, [&](size_t index) {
    const ManifestOperator& op = *operators[index];
    const auto check = [&] {
      return RunChecker(op, backend, build, runs.inputs, runs.options);
    };
    results.at(&op) = runs.inputs.IsEmpty() && runs.options.replay.empty()
                          ? resumption.RecallOr(op, check)
                          : check();
    return op.result.name;
  });
  return results;
}

}  // namespace

Results CheckerRuns::Check(const Operators& operators, Backend backend,
                           const CheckedBuild& build) const {
  return CheckAll(*this, "verify", operators, backend, build);
}

// What an original finds or destroys next to an array depends on the layout
// of its memory, which the port does not share. Redzones show such an access,
// but take a build of their own, so only suspects get them.
void CheckerRuns::CheckWithRedzones(const CheckedBuild& build,
                                    Results* results) const {
  Operators suspects;
  for (const auto& [op, result] : *results) {
    if (result.is_mismatch() || result.coverage.points_into_array ||
        result.verdict.getInteger("original_deaths") > 0 ||
        saved_case.getBoolean(kNeedsRedzones) == true)
      suspects.push_back(op);
  }
  if (suspects.empty()) return;
  BuildKind kind{Backend::kCpu, /*with_probes=*/true, /*with_port=*/false};
  kind.with_redzones = true;
  const DualBuild originals = BuildBoth(folder, manifest, suspects, kind, jobs);
  CheckedBuild guarded = build;
  guarded.originals = originals.originals;
  for (const auto& [op, result] : *results) {
    if (result.is_mismatch())
      guarded.mismatches.try_emplace(op, *result.verdict.get("case"));
  }
  // The first verdict stands for an original that cannot be built so.
  llvm::erase_if(suspects, [&](const ManifestOperator* op) {
    return !originals.port.error.empty() ||
           !guarded.originals.at(op).error.empty();
  });
  for (auto& [op, result] :
       CheckAll(*this, "redzones", suspects, Backend::kCpu, guarded))
    TakeGuardedResult(std::move(result), &results->at(op));
  Resumption(guarded, options).Finish();
}

}  // namespace fluid2phi
