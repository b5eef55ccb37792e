// The journals of one tree, in ROOT/.fluid2phi/undo/. A journal's file name
// holds its number and its state, so that one rename changes the state.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tree/journal.h"

namespace fluid2phi {

class JournalStack {
 public:
  // In the order of a journal's life.
  enum class State { kDraft, kWriting, kDone, kUndoing };
  struct Entry {
    uint64_t number = 0;
    State state = State::kDraft;
  };

  explicit JournalStack(fs::path root) : root_(std::move(root)) {}

  // The stacks in, above and below some real paths, each once.
  static std::vector<JournalStack> Around(const std::vector<fs::path>& paths);

  const fs::path& root() const { return root_; }
  // Newest first.
  std::vector<Entry> Entries() const;
  // Under the lock, this means that a run was interrupted.
  bool HasUnfinished() const;
  Journal Read(Entry entry) const { return ReadJournal(FileOf(entry)); }

  // These need the lock on the root. A new entry is in the state kWriting.
  Entry Push(const Journal& journal) const;
  Entry Move(Entry entry, State state) const;
  // The last entry takes the stack's folder with it.
  void Drop(Entry entry) const;
  // Saves bytes that would otherwise go with `entry`, and returns where.
  fs::path Keep(Entry entry, const fs::path& relative,
                const std::string& bytes) const;

 private:
  fs::path Folder() const { return root_ / ".fluid2phi/undo"; }
  fs::path FileOf(Entry entry) const;
  bool IsTrusted() const;

  fs::path root_;
};

}  // namespace fluid2phi
