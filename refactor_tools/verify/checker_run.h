// One run of fluid2phi-check: one operator on one backend.
#pragma once

#include "command/options.h"
#include "verify/dual_build.h"
#include "verify/edited_lines.h"
#include "verify/line_coverage.h"
#include "verify/user_inputs.h"

namespace fluid2phi {

// The libraries of one backend's checks.
struct CheckedBuild : DualBuild {
  // Set if the port was edited by hand, and so counts its lines.
  std::optional<CountedPort> counted;
  // The saved cases of mismatches that another build of the originals showed.
  // While one still shows, the checker does no more, and gives an empty
  // verdict.
  std::map<const ManifestOperator*, llvm::json::Value> mismatches;
};

struct CheckerResult {
  // As the report shows it, but with the saved cases still inside.
  llvm::json::Object verdict;
  LineCoverage coverage;
  // The text of the file for --export, if any.
  std::string exported;

  bool is_mismatch() const {
    return !verdict.getString("difference").value_or("").empty();
  }
};

// It names files in `scratch`, where it leaves links.
llvm::json::Object CheckRequest(const ManifestOperator& op, Backend backend,
                                const CheckedBuild& build,
                                const UserInputs& inputs,
                                const Options& options,
                                const std::filesystem::path& scratch);
// What the checker left in `folder`.
CheckerResult ReadCheck(const ManifestOperator& op, const CheckedBuild& build,
                        const Options& options,
                        const std::filesystem::path& folder);

// Where too few lines were reached, it runs a second, more thorough search.
// Throws CannotRun if something that the user gave is wrong.
CheckerResult RunChecker(const ManifestOperator& op, Backend backend,
                         const CheckedBuild& build, const UserInputs& inputs,
                         const Options& options);

}  // namespace fluid2phi
