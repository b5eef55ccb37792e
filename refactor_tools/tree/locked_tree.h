// The user's tree, held against other runs from before it is read until after
// it is written.
//
//   LockedTree tree(paths, LockedTree::Access::kWrite);
//   tree.Write({{file, ReadFile(file), new_text}}, "rewrite");
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tree/folder_lock.h"

namespace fluid2phi {

struct FileChange {
  // Absolute. Symlinks are followed.
  fs::path path;
  // As planned from. None: the file must not exist.
  std::optional<std::string> before;
  // None: the file is deleted.
  std::optional<std::string> after;
};

class LockedTree {
 public:
  enum class Access { kRead, kWrite };

  // `paths` are files or folders. Waits for any other LockedTree in, above or
  // below the root, even one of this process, and rolls back what an
  // interrupted run left.
  LockedTree(const std::vector<std::string>& paths, Access access);

  // The deepest folder that holds all the paths.
  const fs::path& root() const { return root_; }

  // Makes all the changes, as one step for `undo`, or throws CannotRun and
  // makes none. They must lie under the root.
  void Write(const std::vector<FileChange>& changes,
             const std::string& description);

 private:
  fs::path root_;
  Access access_;
  std::optional<FolderLock> lock_;
};

}  // namespace fluid2phi
