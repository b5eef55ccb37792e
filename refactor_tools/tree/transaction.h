// Changes a tree's files all together or not at all. The caller holds the lock.
//
// The journal is stored first. Then the new files are written beside the old
// ones, and only then renamed over them. Last, the journal changes its state.
// Whoever finds a journal in a state in between rolls the tree back.
#pragma once

#include <string>
#include <vector>

#include "tree/journal.h"
#include "tree/journal_stack.h"

namespace fluid2phi {

// With `before` and `after` exchanged.
Journal Reversed(Journal journal);

// One line for each file that is read-only, or is not as `before` says. The
// line for the latter ends with `since`.
std::vector<std::string> FindConflicts(const fs::path& root,
                                       const Journal& journal,
                                       const std::string& since);

void CommitWrite(const JournalStack& stack, const Journal& journal);
// `reversed` is the entry's journal, reversed.
void CommitUndo(const JournalStack& stack, JournalStack::Entry entry,
                const Journal& reversed);

// Rolls back what interrupted runs left, and says so. True if that took back a
// write, as opposed to an undo.
bool Recover(const JournalStack& stack);

}  // namespace fluid2phi
