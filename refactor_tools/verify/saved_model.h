// An inference model that fluid saved. Paddle's Python reads it, with
// protobuf's library.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/machine.h"
#include "report/report.h"
#include "verify/manifest.h"

namespace fluid2phi {

class SavedModel {
 public:
  // Throws CannotRun if no Python has Paddle, or the model is damaged.
  SavedModel(std::string path, const std::string& python);

  // The operators that this Paddle cannot run.
  std::vector<std::string> Lacking() const;
  // Adds the model to the report, and a row for each lacking operator that has
  // none. Returns whether all of them can go into a package.
  bool AddTo(Report* report) const;
  // Builds the package, and has it write the model anew into its folder.
  // Returns the prefix of the files. Empty, with a diagnostic, if that fails.
  fs::path Convert(const fs::path& folder, const Manifest& manifest,
                   unsigned jobs, Report* report) const;

 private:
  std::string path_;
  PaddleInstall paddle_;
  std::vector<ModelOperator> operators_;
};

}  // namespace fluid2phi
