// A folder that runs the checks on another machine, which needs no fluid2phi,
// Clang or compiler.
#pragma once

#include <set>

#include "verify/checker_run.h"

namespace fluid2phi {

// All throw CannotRun.
class PackedRunner {
 public:
  // Each sets CUDAARCHS, so that the builds which follow are for that machine.
  static PackedRunner Create(const fs::path& folder);
  static PackedRunner Open(const fs::path& folder);

  void Pack(const ManifestOperator& op, Backend backend,
            const CheckedBuild& build, const UserInputs& inputs,
            const CheckOptions& options);
  // Only if the runner checked the libraries that `build` has now.
  CheckerResult Unpack(const ManifestOperator& op, Backend backend,
                       const CheckedBuild& build, const CheckOptions& options);

 private:
  explicit PackedRunner(fs::path folder) : folder_(std::move(folder)) {}

  fs::path CheckFolder(const ManifestOperator& op, Backend backend) const;
  void AddWithLibraries(const fs::path& binary, const char* subfolder) const;

  fs::path folder_;
  std::set<fs::path> compared_libraries_;
};

}  // namespace fluid2phi
