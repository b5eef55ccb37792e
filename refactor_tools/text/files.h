// Reading and writing whole files, with errors that name the path.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace fluid2phi {

// Stops the command with exit status 2.
struct CannotRun : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string ReadFile(const std::filesystem::path& path);
// Makes the folders, and replaces the file in one step. A file that already has
// these bytes is left alone, so that it is not built again.
void WriteFile(const std::filesystem::path& path, const std::string& bytes);
std::string Fingerprint(const std::string& bytes);

// A folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace fluid2phi
