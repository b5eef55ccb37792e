// A fixture whose tests run in an empty working folder of their own.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/files.h"
#include "llvm/Support/JSON.h"
#include "tree/locked_tree.h"

namespace fluid2phi::test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Sandbox : public testing::Test {
 protected:
  Sandbox();
  ~Sandbox() override;

  // Holds the working folder, "work", and XDG_STATE_HOME, "state".
  const fs::path& top() const { return folder_.path(); }

 private:
  ScratchFolder folder_;
  fs::path earlier_folder_ = fs::current_path();
};

// The bytes of each file, and "folder" for each folder, without `.fluid2phi/`.
using Snapshot = std::map<std::string, std::string>;
Snapshot TakeSnapshot(const fs::path& folder);

// Writes in place, as many editors do, and makes the folders.
void Put(const fs::path& file, const std::string& bytes);
// From what the file holds now.
FileChange Change(const fs::path& file, std::optional<std::string> after);
void WriteTree(const std::string& path, const std::vector<FileChange>& changes);
// What `action` prints, and the message of any CannotRun.
std::string Printed(const std::function<void()>& action);
// The output of a command that has to succeed.
std::string Shell(const std::string& command);

llvm::json::Value ParseJson(const std::string& text);
llvm::json::Value SampleReport();

}  // namespace fluid2phi::test
