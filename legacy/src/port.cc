#include "paddle/fluid/platform/port.h"

#include <filesystem>

#include "paddle/fluid/platform/enforce.h"

namespace paddle {

bool FileExists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::string DirName(const std::string& path) {
  return std::filesystem::path(path).parent_path();
}

void MkDirRecursively(const char* path) {
  if (*path == '\0') return;
  std::error_code error;
  std::filesystem::create_directories(path, error);
  PADDLE_ENFORCE(!error, platform::errors::Unavailable("Cannot make %s: %s.",
                                                       path, error.message()));
}

}  // namespace paddle
