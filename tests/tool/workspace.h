// A temporary folder in which tests run the real command.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/quoting.h"
#include "llvm/Support/JSON.h"

namespace fluid2phi::test {

namespace fs = std::filesystem;

inline const fs::path kSourceDir = FLUID2PHI_SOURCE_DIR;

// The command, as a word of the shell.
inline const std::string kCommand = ShellWord(FLUID2PHI_COMMAND);

// What a compiler needs to find the runtime's headers.
std::string RuntimeIncludeFlags();

struct Result {
  int status = -1;
  // Standard output and standard error.
  std::string output;
  // From the JSON report: by operator, its status, and its diagnostics' ids.
  std::map<std::string, std::string> statuses;
  std::map<std::string, std::vector<std::string>> diagnostics;
  // By file name.
  std::map<std::string, std::string> outcomes;
  llvm::json::Value report = nullptr;

  const llvm::json::Object& Backend(const std::string& op,
                                    const std::string& backend) const;
};

class Workspace {
 public:
  fs::path operator/(const std::string& relative) const {
    return folder_.path() / relative;
  }

  Result Shell(const std::string& command) const;
  // Runs `prefix fluid2phi arguments... --report`, with the workspace as the
  // working folder.
  Result Run(const std::vector<std::string>& arguments,
             const std::string& prefix = "") const;

  void Copy(const fs::path& from, const std::string& to) const;
  std::string Read(const std::string& file) const {
    return ReadFile(*this / file);
  }
  // Every file's bytes, by path.
  std::map<std::string, std::string> Snapshot(const std::string& folder) const;

 private:
  ScratchFolder folder_;
};

// Ports and verifies the folder `Suite::kFolder` of tests/data into "out", once
// for all tests of the suite.
template <typename Suite>
class VerifiedFolder : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    result_ = work_->Run({"port", kSourceDir / "tests/data" / Suite::kFolder,
                          "-o", "out", "--verify"});
  }
  static void TearDownTestSuite() { work_.reset(); }

  static inline std::unique_ptr<Workspace> work_;
  static inline Result result_;
};

// Changes text in a file for as long as it lives.
class HandEdit {
 public:
  HandEdit(fs::path file, const std::string& from, const std::string& to);
  HandEdit(const HandEdit&) = delete;
  ~HandEdit();

 private:
  fs::path file_;
  std::string original_;
};

}  // namespace fluid2phi::test
