// One run of fluid2phi-check: one operator on one backend.
#pragma once

#include "verify/dual_build.h"
#include "verify/edited_lines.h"
#include "verify/line_coverage.h"
#include "verify/user_inputs.h"

namespace fluid2phi {

struct CheckOptions {
  uint64_t seed = 1;
  // How many agreeing cases to find.
  int cases = 1000;
  bool emulates_gpu = false;
  // A saved case, which is then the only one.
  std::string replay;
  std::string export_folder;
  // The paths of --inputs and --original.
  std::vector<std::string> inputs;
  std::vector<std::string> originals;

  bool IsEmulated(Backend backend) const {
    return backend == Backend::kGpu && emulates_gpu;
  }
};

// In a saved case: it showed on the emulated GPU.
inline constexpr char kWasEmulated[] = "emulated";

// The libraries of one backend's checks.
struct CheckedBuild : DualBuild {
  // Set if the port was edited by hand, and so counts its lines.
  std::optional<CountedPort> counted;
  // The saved cases of mismatches that another build of the originals showed.
  // While one still shows, the checker does no more, and gives an empty
  // verdict.
  std::map<const ManifestOperator*, json::Value> mismatches;
};

struct CheckerResult {
  // As the report shows it, but with the saved cases still inside.
  json::Object verdict;
  LineCoverage coverage;
  // The text of the file for --export, if any.
  std::string exported;
  // Else too little evidence is a warning.
  bool decides_status = true;

  bool is_mismatch() const {
    return !verdict.getString("difference").value_or("").empty();
  }
};

// It names files in `scratch`, where it leaves links.
json::Object CheckRequest(const ManifestOperator& op, Backend backend,
                          const CheckedBuild& build, const UserInputs& inputs,
                          const CheckOptions& options, const fs::path& scratch);
// What the checker left in `folder`.
CheckerResult ReadCheck(const ManifestOperator& op, const CheckedBuild& build,
                        const CheckOptions& options, const fs::path& folder);

// Where too few lines were reached, it runs a second, more thorough search.
// Throws CannotRun if something that the user gave is wrong.
CheckerResult RunChecker(const ManifestOperator& op, Backend backend,
                         const CheckedBuild& build, const UserInputs& inputs,
                         const CheckOptions& options);

}  // namespace fluid2phi
