// File operations whose effect outlasts a crash. Failures throw CannotRun.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace fluid2phi {

class Descriptor {
 public:
  // Closes on exec. After a failure, errno says why.
  Descriptor(const std::filesystem::path& path, int flags, mode_t mode = 0);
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
[[noreturn]] void ThrowErrno(const char* action,
                             const std::filesystem::path& path);

// With symlinks resolved. Each must exist.
std::vector<std::filesystem::path> RealPaths(
    const std::vector<std::string>& paths);
// Also true if they are equal. Compares the names only.
bool IsWithin(const std::filesystem::path& path,
              const std::filesystem::path& folder);
// From "/" down to the parent of `path`.
std::vector<std::filesystem::path> Ancestors(const std::filesystem::path& path);

// Whether the path has no symlink in it, and names a regular file or nothing.
bool IsPlainFileOrAbsent(const std::filesystem::path& path);
std::optional<std::string> ReadIfPresent(const std::filesystem::path& path);
std::optional<Permissions> PermissionsOf(const std::filesystem::path& path);

// Replaces whatever has that name. Without `permissions`, the umask decides.
void CreateFile(const std::filesystem::path& path, const std::string& bytes,
                const std::optional<Permissions>& permissions = std::nullopt);
// Keeps the inode. If interrupted, it leaves each byte either old or new.
void OverwriteFile(const std::filesystem::path& path, const std::string& bytes);
void RenameFile(const std::filesystem::path& from,
                const std::filesystem::path& to);
// An absent file is no error.
void RemoveFile(const std::filesystem::path& path);
// An existing folder is no error.
void MakeFolder(const std::filesystem::path& path);
void RemoveFolderIfEmpty(const std::filesystem::path& path);
void SyncFolder(const std::filesystem::path& path);

}  // namespace fluid2phi
