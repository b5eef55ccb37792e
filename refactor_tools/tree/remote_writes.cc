#include "tree/remote_writes.h"

#include <cstdlib>
#include <fstream>
#include <optional>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/files.h"
#include "base/machine.h"

namespace fluid2phi {

namespace {

std::optional<fs::path> PointerFolder() {
  fs::path base = Environment("XDG_STATE_HOME");
  if (!base.is_absolute())
    base = fs::path(Environment("HOME")) / ".local/state";
  std::error_code error;
  const fs::path here = fs::current_path(error);
  if (error || !base.is_absolute()) return std::nullopt;
  return base / "fluid2phi/undo" / Fingerprint(here);
}

}  // namespace

void RememberRemoteWrite(const fs::path& root, int64_t time) {
  const std::optional<fs::path> folder = PointerFolder();
  std::error_code error;
  const fs::path here = fs::current_path(error);
  if (!folder || IsInside(here.native(), root.native())) return;
  // The search below the working folder passes over hidden folders.
  if (IsInside(root.native(), here.native()) &&
      !absl::StrContains("/" + root.lexically_relative(here).string(), "/.")) {
    return;
  }
  fs::create_directories(*folder, error);
  std::ofstream(*folder / std::to_string(time)) << root.string();
}

void ForgetRemoteWrite(int64_t time) {
  if (const std::optional<fs::path> folder = PointerFolder()) {
    std::error_code ignored;
    fs::remove(*folder / std::to_string(time), ignored);
    fs::remove(*folder, ignored);
  }
}

std::map<int64_t, fs::path> RemoteWrites() {
  std::map<int64_t, fs::path> roots;
  std::error_code error;
  for (fs::directory_iterator each(PointerFolder().value_or(""), error);
       !error && each != fs::directory_iterator(); each.increment(error)) {
    std::ifstream pointer(each->path());
    std::string root;
    int64_t time = 0;
    if (std::getline(pointer, root, '\0') &&
        absl::SimpleAtoi(each->path().filename().string(), &time)) {
      roots[time] = root;
    }
  }
  return roots;
}

}  // namespace fluid2phi
