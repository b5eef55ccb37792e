// Reading and writing whole files, with errors that name the path.
#pragma once

#include <stdexcept>
#include <string>
#include "base/vocabulary.h"

namespace fluid2phi {

// Stops the command with exit status 2.
struct CannotRun : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `option` leads the error, as in "--inputs ".
void MustExist(const std::string& path, std::string_view option = "");
std::string ReadFile(const fs::path& path);
// Makes the folders, and replaces the file in one step. A file that already has
// these bytes is left alone, so that it is not built again.
void WriteFile(const fs::path& path, const std::string& bytes);
std::string Fingerprint(const std::string& bytes);
// Much quicker, for what is never stored in the user's folders.
uint64_t ContentHash(std::string_view bytes);

// Whether `path` is `folder` or lies under it. Both are absolute and real.
bool IsInside(std::string_view path, std::string_view folder);

// A folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }
  // Leaves it for the user to look into.
  void Keep() { is_kept_ = true; }

 private:
  fs::path path_;
  bool is_kept_ = false;
};

// Relative to the working folder if it is inside it.
std::string DisplayPath(const std::string& path);

}  // namespace fluid2phi
