#include "tree/disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <tuple>

#include "base/files.h"
#include "llvm/Support/Errno.h"

namespace fluid2phi {

namespace {

void SetContents(const Descriptor& file, std::string_view bytes,
                 const fs::path& path) {
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = llvm::sys::RetryAfterSignal(
        -1, write, file.number(), rest.data(), rest.size());
    if (written < 0) ThrowErrno("write", path);
    rest.remove_prefix(written);
  }
  if (ftruncate(file.number(), bytes.size()) != 0 || fsync(file.number()) != 0)
    ThrowErrno("write", path);
}

}  // namespace

Descriptor::Descriptor(const fs::path& path, int flags, mode_t mode)
    : number_(open(path.c_str(), flags | O_CLOEXEC, mode)) {}

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

void ThrowErrno(const char* action, const fs::path& path) {
  const char* reason = std::strerror(errno);
  throw CannotRun(StrCat("cannot ", action, " ", path.string(), ": ", reason));
}

std::vector<fs::path> RealPaths(const std::vector<std::string>& paths) {
  std::vector<fs::path> real;
  for (const std::string& path : paths) {
    std::error_code error;
    real.push_back(fs::canonical(path, error));
    if (error) throw CannotRun("cannot find " + path + ": " + error.message());
  }
  return real;
}

std::vector<fs::path> Ancestors(const fs::path& path) {
  std::vector<fs::path> ancestors;
  fs::path above;
  for (const fs::path& name : path) {
    if (!above.empty()) ancestors.push_back(above);
    above /= name;
  }
  return ancestors;
}

bool IsPlainFileOrAbsent(const fs::path& path) {
  struct stat status;
  if (lstat(path.c_str(), &status) == 0 ? !S_ISREG(status.st_mode)
                                        : errno != ENOENT) {
    return false;
  }
  std::error_code error;
  return fs::weakly_canonical(path, error) == path;
}

std::optional<std::string> ReadIfPresent(const fs::path& path) {
  if (!PermissionsOf(path)) return std::nullopt;
  return ReadFile(path);
}

std::optional<Permissions> PermissionsOf(const fs::path& path) {
  struct stat status;
  if (lstat(path.c_str(), &status) != 0) return std::nullopt;
  return Permissions{status.st_mode & ALLPERMS, status.st_uid, status.st_gid};
}

void CreateFile(const fs::path& path, const std::string& bytes,
                const std::optional<Permissions>& permissions) {
  RemoveFile(path);
  const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL,
                        permissions ? S_IRUSR | S_IWUSR : DEFFILEMODE);
  if (!file.is_open()) ThrowErrno("write", path);
  if (permissions) {
    // Not every user may give a file away, and not every disk has modes.
    std::ignore = fchown(file.number(), permissions->owner, permissions->group);
    fchmod(file.number(), permissions->mode);
  }
  SetContents(file, bytes, path);
}

void OverwriteFile(const fs::path& path, const std::string& bytes) {
  const Descriptor file(path, O_WRONLY | O_NOFOLLOW);
  if (!file.is_open()) ThrowErrno("write", path);
  SetContents(file, bytes, path);
}

void RenameFile(const fs::path& from, const fs::path& to) {
  if (rename(from.c_str(), to.c_str()) != 0) ThrowErrno("write", to);
}

void RemoveFile(const fs::path& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT) ThrowErrno("remove", path);
}

void MakeFolder(const fs::path& path) {
  if (mkdir(path.c_str(), ACCESSPERMS) != 0 && errno != EEXIST)
    ThrowErrno("make", path);
}

void RemoveFolderIfEmpty(const fs::path& path) {
  std::error_code error;
  if (fs::canonical(path, error) == path) rmdir(path.c_str());
}

void SyncFolder(const fs::path& path) {
  // Some file systems cannot, and a folder may just have been removed.
  const Descriptor folder(path, O_RDONLY | O_DIRECTORY);
  if (folder.is_open()) fsync(folder.number());
}

}  // namespace fluid2phi
