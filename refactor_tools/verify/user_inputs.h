// The cases, constraints and tests that a user gives: docs/inputs.md.
#pragma once

#include <string>
#include <vector>

#include "verify/manifest.h"
#include "verify/op_tests.h"

namespace fluid2phi {

class UserInputs {
 public:
  // Reads the port's own cases.yaml, and `paths`. Throws CannotRun.
  UserInputs(const fs::path& folder, const Manifest& manifest,
             const std::vector<std::string>& paths);

  // What concerns `op`, as the checker takes it. Files are named through links
  // in `scratch`, since JSON cannot hold every path.
  json::Array For(const ManifestOperator& op, Backend backend,
                  const fs::path& scratch) const;

  bool IsEmpty() const { return files_.empty() && tests_.IsEmpty(); }
  OpTests& tests() { return tests_; }

 private:
  struct File {
    fs::path path;
    // The operators of a YAML file.
    json::Object operators;
    // The operator and backend of a saved case.
    std::string op;
    std::string backend;
  };

  void Add(const fs::path& file, const Manifest& manifest);

  std::vector<File> files_;
  OpTests tests_;
};

}  // namespace fluid2phi
