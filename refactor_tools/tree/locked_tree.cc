#include "tree/locked_tree.h"

#include <chrono>
#include <map>
#include <set>

#include "base/files.h"
#include "llvm/Support/FileSystem.h"
#include "tree/journal_stack.h"
#include "tree/remote_writes.h"
#include "tree/transaction.h"

namespace fluid2phi {

namespace {

fs::path CommonFolder(const std::vector<fs::path>& paths) {
  if (paths.empty()) throw CannotRun("no path was given");
  fs::path folder = paths.front();
  if (!fs::is_directory(folder)) folder = folder.parent_path();
  for (const fs::path& path : paths) {
    while (!IsInside(path.native(), folder.native()))
      folder = folder.parent_path();
  }
  return folder;
}

// The changes that change something, each file once.
std::vector<Journal::File> FilesToWrite(const fs::path& root,
                                        const std::vector<FileChange>& changes,
                                        std::vector<std::string>* refusals) {
  std::vector<Journal::File> files;
  std::map<fs::path, const FileChange*> by_path;
  std::map<llvm::sys::fs::UniqueID, const FileChange*> by_inode;
  for (const FileChange& change : changes) {
    if (change.before == change.after) continue;
    std::error_code error;
    const fs::path path = fs::weakly_canonical(change.path, error);
    const fs::path relative = path.lexically_relative(root);
    if (error || !JournalMayName(relative)) {
      refusals->push_back(
          change.path.string() +
          (error ? ": " + error.message()
                 : " is outside the sources in " + root.string()));
      continue;
    }
    const auto [named, is_new_name] = by_path.emplace(path, &change);
    const FileChange* first = named->second;
    if (llvm::sys::fs::UniqueID inode;
        !llvm::sys::fs::getUniqueID(path.string(), inode)) {
      first = by_inode.emplace(inode, &change).first->second;
    }
    if (first->before != change.before || first->after != change.after) {
      refusals->push_back(change.path.string() + " and " +
                          first->path.string() +
                          " are one file, but would get different changes");
    } else if (is_new_name) {
      files.push_back(
          {relative, change.before, change.after, PermissionsOf(path)});
    }
  }
  return files;
}

std::vector<fs::path> MissingFolders(const fs::path& root,
                                     const std::vector<Journal::File>& files) {
  std::set<fs::path> missing;
  for (const Journal::File& file : files) {
    for (fs::path folder = file.path.parent_path();
         !folder.empty() && !PermissionsOf(root / folder);
         folder = folder.parent_path()) {
      missing.insert(folder);
    }
  }
  return {missing.begin(), missing.end()};
}

}  // namespace

LockedTree::LockedTree(const std::vector<std::string>& paths, Access access)
    : access_(access) {
  const std::vector<fs::path> real_paths = RealPaths(paths);
  root_ = CommonFolder(real_paths);
  while (true) {
    lock_.emplace(root_);
    std::vector<JournalStack> interrupted = JournalStack::Around(real_paths);
    llvm::erase_if(interrupted, [](const JournalStack& stack) {
      return !stack.HasUnfinished();
    });
    if (interrupted.empty()) return;
    // One may lie above the root, where our lock does not reach.
    lock_.reset();
    for (const JournalStack& stack : interrupted) {
      const FolderLock lock(stack.root());
      Recover(stack);
    }
  }
}

void LockedTree::Write(const std::vector<FileChange>& changes,
                       const std::string& description) {
  if (access_ != Access::kWrite)
    throw CannotRun(root_.string() + " was opened for reading only");
  std::vector<std::string> refusals;
  Journal journal;
  journal.files = FilesToWrite(root_, changes, &refusals);
  llvm::append_range(refusals, FindConflicts(root_, journal, "it was read"));
  if (!refusals.empty()) {
    throw CannotRun("nothing was written:\n  " + StrJoin(refusals, "\n  "));
  }
  if (journal.files.empty()) return;
  journal.time = std::chrono::system_clock::now().time_since_epoch() /
                 std::chrono::nanoseconds(1);
  journal.description = description;
  journal.new_folders = MissingFolders(root_, journal.files);
  RememberRemoteWrite(root_, journal.time);
  CommitWrite(JournalStack(root_), journal);
}

}  // namespace fluid2phi
