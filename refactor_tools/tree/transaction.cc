#include "tree/transaction.h"

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "llvm/Support/raw_ostream.h"

namespace fluid2phi {

namespace {

using JournalState = JournalStack::State;

// Where new bytes wait. Recovery finds them by the same rule.
fs::path StagedPath(const fs::path& path) {
  constexpr size_t kDigits = 16;
  return path.parent_path() /
         (".fluid2phi-" + Fingerprint(path.filename()).substr(0, kDigits));
}

// Whether a new file could not take this one's place, or would lose its other
// names, its owner or its access list.
bool MustKeepInode(const fs::path& path) {
  struct stat status;
  if (lstat(path.c_str(), &status) != 0) return false;
  const bool can_keep_owner =
      geteuid() == 0 ||
      (status.st_uid == geteuid() &&
       (status.st_gid == getegid() || group_member(status.st_gid) != 0));
  return status.st_nlink > 1 || !can_keep_owner ||
         llistxattr(path.c_str(), nullptr, 0) > 0 ||
         eaccess(path.parent_path().c_str(), W_OK) != 0;
}

// Whether OverwriteFile, stopped on its way between the two, can leave `bytes`.
bool IsHalfWritten(const std::string& bytes, const Journal::File& file) {
  if (!file.before || !file.after) return false;
  const std::string& before = *file.before;
  const std::string& after = *file.after;
  if (bytes.size() < std::min(before.size(), after.size())) return false;
  for (size_t i = 0; i < bytes.size(); ++i) {
    if ((i >= before.size() || bytes[i] != before[i]) &&
        (i >= after.size() || bytes[i] != after[i])) {
      return false;
    }
  }
  return true;
}

void SwitchFile(const fs::path& path, const Journal::File& file, bool staged) {
  const std::optional<std::string> now = ReadIfPresent(path);
  // It is already new if it is a hard link to an earlier file.
  if (now != file.before && now != file.after)
    throw CannotRun(path.string() + " was changed by another program");
  if (staged) {
    RenameFile(StagedPath(path), path);
  } else if (file.after) {
    try {
      OverwriteFile(path, *file.after);
    } catch (const CannotRun&) {
      // The old bytes still have their room, even on a full disk.
      if (now) OverwriteFile(path, *now);
      throw;
    }
  } else {
    RemoveFile(path);
  }
}

void SwitchFiles(const fs::path& root,
                 const std::vector<Journal::File>& files) {
  std::vector<const Journal::File*> overwritten, staged, removed;
  std::set<fs::path> folders;
  for (const Journal::File& file : files) {
    const fs::path path = root / file.path;
    for (const fs::path& folder : Ancestors(path)) {
      if (IsInside(folder.native(), root.native()) &&
          folders.insert(folder).second && !PermissionsOf(folder)) {
        MakeFolder(folder);
      }
    }
    if (!file.after) {
      removed.push_back(&file);
    } else if (MustKeepInode(path)) {
      overwritten.push_back(&file);
    } else {
      CreateFile(StagedPath(path), *file.after,
                 file.before ? PermissionsOf(path) : file.permissions);
      staged.push_back(&file);
    }
  }
  // What needs room on the disk goes first, while there is least to take back.
  for (const auto* group : {&overwritten, &staged, &removed}) {
    for (const Journal::File* file : *group)
      SwitchFile(root / file->path, *file, group == &staged);
  }
  for (const fs::path& folder : folders) SyncFolder(folder);
}

void RemoveNewFolders(const fs::path& root, const Journal& journal) {
  for (const fs::path& folder : llvm::reverse(journal.new_folders))
    RemoveFolderIfEmpty(root / folder);
}

// Takes back as much of `journal` as was done, and spares later edits.
void RollBack(const JournalStack& stack, JournalStack::Entry entry,
              const Journal& journal) {
  std::vector<Journal::File> restored;
  for (const Journal::File& file : journal.files) {
    const fs::path path = stack.root() / file.path;
    if (IsPlainFileOrAbsent(StagedPath(path))) RemoveFile(StagedPath(path));
    if (IsPlainFileOrAbsent(path)) {
      const std::optional<std::string> now = ReadIfPresent(path);
      if (now == file.before) continue;
      const bool is_half_written = now && now != file.after &&
                                   MustKeepInode(path) &&
                                   IsHalfWritten(*now, file);
      if (is_half_written) {
        // An edit could look the same.
        const fs::path copy = stack.Keep(entry, file.path, *now);
        llvm::errs() << "note: " << path.string()
                     << " was half written; a copy is in " << copy.string()
                     << '\n';
      }
      if (is_half_written || now == file.after) {
        restored.push_back({file.path, now, file.before, file.permissions});
        continue;
      }
    }
    std::string warning =
        path.string() + " was edited meanwhile, and stays as it is";
    if (file.before) {
      warning += "; its earlier text is in " +
                 stack.Keep(entry, file.path, *file.before).string();
    }
    llvm::errs() << "warning: " << warning << '\n';
  }
  SwitchFiles(stack.root(), restored);
  if (entry.state == JournalState::kUndoing) {
    stack.Move(entry, JournalState::kDone);
  } else {
    RemoveNewFolders(stack.root(), journal);
    stack.Drop(entry);
  }
}

void SwitchOrRollBack(const JournalStack& stack, JournalStack::Entry entry,
                      const Journal& journal) {
  try {
    SwitchFiles(stack.root(), journal.files);
    if (entry.state == JournalState::kWriting)
      stack.Move(entry, JournalState::kDone);
  } catch (const CannotRun& failure) {
    try {
      RollBack(stack, entry, journal);
    } catch (const CannotRun&) {
      throw CannotRun(StrCat(failure.what(),
                             "; the next run will roll back what was written"));
    }
    throw CannotRun(StrCat(failure.what(), "; nothing was changed"));
  }
}

}  // namespace

Journal Reversed(Journal journal) {
  for (Journal::File& file : journal.files) file.before.swap(file.after);
  return journal;
}

std::vector<std::string> FindConflicts(const fs::path& root,
                                       const Journal& journal,
                                       const std::string& since) {
  std::vector<std::string> conflicts;
  for (const Journal::File& file : journal.files) {
    const fs::path path = root / file.path;
    if (!IsPlainFileOrAbsent(path) || ReadIfPresent(path) != file.before) {
      conflicts.push_back(path.string() + " has changed since " + since);
      continue;
    }
    // The mode counts too, because the superuser has access to everything.
    const std::optional<Permissions> permissions = PermissionsOf(path);
    if (permissions &&
        ((permissions->mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 ||
         eaccess(path.c_str(), W_OK) != 0)) {
      conflicts.push_back(path.string() + " is read-only");
    }
  }
  return conflicts;
}

void CommitWrite(const JournalStack& stack, const Journal& journal) {
  SwitchOrRollBack(stack, stack.Push(journal), journal);
}

void CommitUndo(const JournalStack& stack, JournalStack::Entry entry,
                const Journal& reversed) {
  entry = stack.Move(entry, JournalState::kUndoing);
  SwitchOrRollBack(stack, entry, reversed);
  RemoveNewFolders(stack.root(), reversed);
  stack.Drop(entry);
}

bool Recover(const JournalStack& stack) {
  bool took_back_write = false;
  for (const JournalStack::Entry entry : stack.Entries()) {
    if (entry.state == JournalState::kDone) continue;
    const bool was_undo = entry.state == JournalState::kUndoing;
    std::string what = "write";
    if (entry.state == JournalState::kDraft) {
      stack.Drop(entry);
    } else {
      const Journal journal = stack.Read(entry);
      RollBack(stack, entry, was_undo ? Reversed(journal) : journal);
      what = (was_undo ? "undo of `" : "`") + journal.description + "`";
    }
    llvm::errs() << "rolled back the interrupted " << what << " in "
                 << stack.root().string() << '\n';
    took_back_write |= !was_undo;
  }
  return took_back_write;
}

}  // namespace fluid2phi
