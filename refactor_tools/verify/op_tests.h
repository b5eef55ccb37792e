// A user's files of OpTests. They are run once for each backend, without
// Paddle, and what they check is recorded for the checker.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "verify/manifest.h"

namespace fluid2phi {

// The test_*.py under `folder` that import op_test, directly or through each
// other.
std::vector<fs::path> FindOpTests(const fs::path& folder);

class OpTests {
 public:
  // A file that the user named has to load. One of a folder may be skipped.
  void Add(const fs::path& file, bool is_named);
  bool IsEmpty() const { return files_.empty(); }

  // Runs the files with `python`, or with the usual ones if that is empty, and
  // reports the tests that are skipped. Throws CannotRun.
  void Record(const Manifest& manifest, const Operators& wanted,
              Backend backend, const std::string& python, unsigned jobs,
              Report* report);
  // Adds the last recording's sources for `op`, through links in `scratch`.
  void AddSources(const ManifestOperator& op, const fs::path& scratch,
                  json::Array* sources) const;

 private:
  struct File {
    fs::path path;
    bool is_named = false;
  };

  fs::path RecordingOf(size_t file) const;
  static void ReportSummary(const json::Object& summary, const File& file,
                            Report* report);

  std::vector<File> files_;
  std::optional<ScratchFolder> recordings_;
  // By forward operator.
  std::map<std::string, std::vector<std::string>> gradients_;
};

}  // namespace fluid2phi
