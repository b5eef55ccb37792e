// The runs of the checker for all operators of one build.
#pragma once

#include "verify/checker_run.h"

namespace fluid2phi {

using Results = std::map<const ManifestOperator*, CheckerResult>;

struct CheckerRuns {
  // In parallel. A run that was stopped goes on where it was.
  Results Check(const Operators& operators, Backend backend,
                const CheckedBuild& build) const;
  // For the CPU's results: checks the suspects among them again.
  void CheckWithRedzones(const CheckedBuild& build, Results* results) const;

  const fs::path& folder;
  const Manifest& manifest;
  const UserInputs& inputs;
  const CheckOptions& options;
  // Empty unless one is replayed.
  const json::Object& saved_case;
  unsigned jobs;
};

}  // namespace fluid2phi
