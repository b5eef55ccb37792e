// The cases and constraints that a user gives: docs/inputs.md.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "verify/manifest.h"

namespace fluid2phi {

class UserInputs {
 public:
  // Reads the port's own cases.yaml, and `paths`. Throws CannotRun.
  UserInputs(const std::filesystem::path& folder, const Manifest& manifest,
             const std::vector<std::string>& paths);

  // What concerns `op`, as the checker takes it. Files are named through links
  // in `scratch`, since JSON cannot hold every path.
  llvm::json::Array For(const ManifestOperator& op, Backend backend,
                        const std::filesystem::path& scratch) const;

  bool IsEmpty() const { return files_.empty(); }

 private:
  struct File {
    std::filesystem::path path;
    // Of a YAML file.
    llvm::json::Object operators;
    // Of a saved case.
    std::string op;
    std::string backend;
  };

  void Add(const std::filesystem::path& file, const Manifest& manifest);

  std::vector<File> files_;
};

}  // namespace fluid2phi
