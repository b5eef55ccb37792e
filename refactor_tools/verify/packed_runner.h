// A folder that runs the checks on another machine, which needs no fluid2phi,
// Clang or compiler.
#pragma once

#include <filesystem>
#include <set>

#include "verify/checker_run.h"

namespace fluid2phi {

// All throw CannotRun.
class PackedRunner {
 public:
  // Each sets CUDAARCHS, so that the builds which follow are for that machine.
  static PackedRunner Create(const std::filesystem::path& folder);
  static PackedRunner Open(const std::filesystem::path& folder);

  void Pack(const ManifestOperator& op, Backend backend,
            const CheckedBuild& build, const UserInputs& inputs,
            const CheckOptions& options);
  // Only if the runner checked the libraries that `build` has now.
  CheckerResult Unpack(const ManifestOperator& op, Backend backend,
                       const CheckedBuild& build, const CheckOptions& options);

 private:
  explicit PackedRunner(std::filesystem::path folder)
      : folder_(std::move(folder)) {}

  std::filesystem::path CheckFolder(const ManifestOperator& op,
                                    Backend backend) const;
  void AddWithLibraries(const std::filesystem::path& binary,
                        const char* subfolder) const;

  std::filesystem::path folder_;
  std::set<std::filesystem::path> compared_libraries_;
};

}  // namespace fluid2phi
