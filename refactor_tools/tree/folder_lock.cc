#include "tree/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <cstring>

#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

namespace fluid2phi {

namespace {

bool WaitForLock(const Descriptor& descriptor, int kind, const fs::path& name) {
  if (flock(descriptor.number(), kind | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) return false;
  llvm::errs() << "waiting for another run in " << name.string() << '\n';
  return llvm::sys::RetryAfterSignal(-1, flock, descriptor.number(), kind) == 0;
}

}  // namespace

FolderLock::FolderLock(const fs::path& folder) {
  // Every run locks from the top down, so none can wait for another in a ring.
  for (const fs::path& ancestor : Ancestors(folder)) {
    const Descriptor& above =
        held_.emplace_back(ancestor, O_RDONLY | O_DIRECTORY);
    if (above.is_open()) WaitForLock(above, LOCK_SH, ancestor);
  }
  const Descriptor& own = held_.emplace_back(folder, O_RDONLY | O_DIRECTORY);
  if (!own.is_open()) ThrowErrno("read", folder);
  if (!WaitForLock(own, LOCK_EX, folder)) {
    const char* reason = std::strerror(errno);
    llvm::errs() << "warning: cannot lock " << folder.string() << ": " << reason
                 << "; do not start a second run there\n";
  }
}

}  // namespace fluid2phi
