#include "sandbox.h"

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "tree/disk.h"

namespace fluid2phi::test {

Sandbox::Sandbox() {
  fs::create_directory(top() / "work");
  fs::current_path(top() / "work");
  setenv("XDG_STATE_HOME", (top() / "state").c_str(), /*replace=*/1);
}

Sandbox::~Sandbox() { fs::current_path(earlier_folder_); }

Snapshot TakeSnapshot(const fs::path& folder) {
  Snapshot snapshot;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder)) {
    const fs::path relative = entry.path().lexically_relative(folder);
    if (IsInside(relative.native(), ".fluid2phi")) continue;
    snapshot[relative] = entry.is_directory() ? "folder" : ReadFile(entry);
  }
  return snapshot;
}

void Put(const fs::path& file, const std::string& bytes) {
  fs::create_directories(fs::absolute(file).parent_path());
  std::ofstream(file) << bytes;
}

FileChange Change(const fs::path& file, std::optional<std::string> after) {
  return {fs::absolute(file), ReadIfPresent(file), std::move(after)};
}

void WriteTree(const std::string& path,
               const std::vector<FileChange>& changes) {
  LockedTree({path}, LockedTree::Access::kWrite).Write(changes, "rewrite");
}

std::string Printed(const std::function<void()>& action) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  std::string failure;
  try {
    action();
  } catch (const CannotRun& error) {
    failure = std::string("CannotRun: ") + error.what();
  }
  return testing::internal::GetCapturedStdout() +
         testing::internal::GetCapturedStderr() + failure;
}

std::string Shell(const std::string& command) {
  const ScratchFolder logs;
  const fs::path out = logs.path() / "out";
  const fs::path errors = logs.path() / "errors";
  const std::string line =
      "(" + command + ") </dev/null >" + out.string() + " 2>" + errors.string();
  EXPECT_EQ(std::system(line.c_str()), 0) << command << '\n'
                                          << ReadFile(errors);
  return ReadFile(out);
}

llvm::json::Value ParseJson(const std::string& text) {
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  if (!value) throw CannotRun(llvm::toString(value.takeError()) + ": " + text);
  return std::move(*value);
}

llvm::json::Value SampleReport() {
  return ParseJson(ReadFile(FLUID2PHI_SAMPLE_REPORT));
}

}  // namespace fluid2phi::test
