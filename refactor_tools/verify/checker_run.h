// One run of fluid2phi-check: one operator on one backend.
#pragma once

#include "command/options.h"
#include "verify/dual_build.h"
#include "verify/line_coverage.h"
#include "verify/user_inputs.h"

namespace fluid2phi {

struct CheckerResult {
  // As the report shows it, but with the saved cases still inside.
  llvm::json::Object verdict;
  LineCoverage coverage;
  // Why there is no coverage.
  std::string coverage_error;
  // The text of the file for --export, if any.
  std::string exported;
};

// It names files in `scratch`, where it leaves links.
llvm::json::Object CheckRequest(const ManifestOperator& op, Backend backend,
                                const DualBuild& build,
                                const UserInputs& inputs,
                                const Options& options,
                                const std::filesystem::path& scratch);
// What the checker left in `folder`.
CheckerResult ReadCheck(const ManifestOperator& op, const DualBuild& build,
                        const Options& options,
                        const std::filesystem::path& folder);

// Throws CannotRun if something that the user gave is wrong.
CheckerResult RunChecker(const ManifestOperator& op, Backend backend,
                         const DualBuild& build, const UserInputs& inputs,
                         const Options& options);

}  // namespace fluid2phi
