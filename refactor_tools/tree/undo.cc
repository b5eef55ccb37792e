#include "tree/undo.h"

#include <map>
#include <optional>

#include "base/files.h"
#include "llvm/Support/raw_ostream.h"
#include "tree/folder_lock.h"
#include "tree/journal_stack.h"
#include "tree/remote_writes.h"
#include "tree/transaction.h"

namespace fluid2phi {

namespace {

struct PastWrite {
  JournalStack stack;
  JournalStack::Entry entry;
  Journal journal;
};

// The writes that the user can mean.
class UndoScope {
 public:
  explicit UndoScope(const std::vector<std::string>& paths)
      : paths_(RealPaths(paths)),
        stacks_(
            JournalStack::Around(paths.empty() ? RealPaths({"."}) : paths_)),
        nearby_count_(stacks_.size()) {
    if (!paths.empty()) return;
    remote_writes_ = RemoteWrites();
    for (const auto& write : remote_writes_) {
      if (llvm::none_of(stacks_, [&](const JournalStack& known) {
            return known.root() == write.second;
          })) {
        stacks_.emplace_back(write.second);
      }
    }
  }

  const std::vector<JournalStack>& stacks() const { return stacks_; }

  std::optional<PastWrite> LastWrite() const {
    std::optional<PastWrite> last;
    for (size_t index = 0; index < stacks_.size(); ++index) {
      const JournalStack& stack = stacks_[index];
      for (const JournalStack::Entry entry : stack.Entries()) {
        if (entry.state != JournalStack::State::kDone) continue;
        Journal journal = stack.Read(entry);
        if (!Covers(index, journal)) continue;
        if (!last || journal.time > last->journal.time)
          last = PastWrite{stack, entry, std::move(journal)};
        break;
      }
    }
    return last;
  }

 private:
  bool Covers(size_t stack, const Journal& journal) const {
    if (paths_.empty())
      return stack < nearby_count_ || remote_writes_.count(journal.time) > 0;
    for (const Journal::File& file : journal.files) {
      for (const fs::path& path : paths_) {
        if (IsInside((stacks_[stack].root() / file.path).native(),
                     path.native()))
          return true;
      }
    }
    return false;
  }

  std::vector<fs::path> paths_;
  // First those around the paths or the working folder, then the remote ones.
  std::vector<JournalStack> stacks_;
  size_t nearby_count_;
  std::map<int64_t, fs::path> remote_writes_;
};

int TakeBack(PastWrite write) {
  const fs::path& root = write.stack.root();
  const Journal reversed = Reversed(std::move(write.journal));
  const std::string what = "`" + reversed.description + "` in " + root.string();
  const std::vector<std::string> conflicts =
      FindConflicts(root, reversed, "it was written");
  if (!conflicts.empty()) {
    llvm::errs() << "cannot undo " << what << "; nothing was changed:\n  "
                 << StrJoin(conflicts, "\n  ") << '\n';
    return 1;
  }
  CommitUndo(write.stack, write.entry, reversed);
  ForgetRemoteWrite(reversed.time);
  llvm::outs() << "undid " << what << '\n';
  for (const Journal::File& file : reversed.files) {
    llvm::outs() << (file.after ? "  restored " : "  removed  ")
                 << file.path.string() << '\n';
  }
  llvm::outs().flush();
  return 0;
}

}  // namespace

int Undo(const std::vector<std::string>& paths) {
  while (true) {
    const UndoScope scope(paths);
    bool took_back_write = false;
    for (const JournalStack& stack : scope.stacks()) {
      if (!stack.HasUnfinished()) continue;
      const FolderLock lock(stack.root());
      took_back_write |= Recover(stack);
    }
    // The interrupted write was the last one, and the one that the user meant.
    if (took_back_write) return 0;

    std::optional<PastWrite> last = scope.LastWrite();
    if (!last) {
      throw CannotRun("there is nothing to undo " +
                      (paths.empty() ? "here" : "in " + StrJoin(paths, ", ")));
    }
    const FolderLock lock(last->stack.root());
    // Another run may have come first.
    const std::optional<PastWrite> now = scope.LastWrite();
    if (now && now->journal.time == last->journal.time &&
        !last->stack.HasUnfinished()) {
      return TakeBack(std::move(*last));
    }
  }
}

}  // namespace fluid2phi
