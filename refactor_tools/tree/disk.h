// File operations whose effect outlasts a crash. Failures throw CannotRun.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "base/vocabulary.h"

namespace fluid2phi {

class Descriptor {
 public:
  // Closes on exec. After a failure, errno says why.
  Descriptor(const fs::path& path, int flags, mode_t mode = 0);
  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor();

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

struct Permissions {
  mode_t mode = 0;
  uid_t owner = 0;
  gid_t group = 0;
};

// Throws "cannot `action` `path`", with the reason in errno.
[[noreturn]] void ThrowErrno(const char* action, const fs::path& path);

// With symlinks resolved. Each must exist.
std::vector<fs::path> RealPaths(const std::vector<std::string>& paths);
// From "/" down to the parent of `path`.
std::vector<fs::path> Ancestors(const fs::path& path);

// Whether the path has no symlink in it, and names a regular file or nothing.
bool IsPlainFileOrAbsent(const fs::path& path);
std::optional<std::string> ReadIfPresent(const fs::path& path);
std::optional<Permissions> PermissionsOf(const fs::path& path);

// Replaces whatever has that name. Without `permissions`, the umask decides.
void CreateFile(const fs::path& path, const std::string& bytes,
                const std::optional<Permissions>& permissions = std::nullopt);
// Keeps the inode. If interrupted, it leaves each byte either old or new.
void OverwriteFile(const fs::path& path, const std::string& bytes);
void RenameFile(const fs::path& from, const fs::path& to);
// An absent file is no error.
void RemoveFile(const fs::path& path);
// An existing folder is no error.
void MakeFolder(const fs::path& path);
void RemoveFolderIfEmpty(const fs::path& path);
void SyncFolder(const fs::path& path);

}  // namespace fluid2phi
