// The `undo` command.
#pragma once

#include <string>
#include <vector>

namespace fluid2phi {

// Takes back the last write that touched `paths`; without any, the last one
// made in, above, below or from the working folder. Prints what it did.
// Returns the exit status: 1 if it refuses, because of later edits. Throws
// CannotRun if there is nothing to undo. Takes the lock itself.
int Undo(const std::vector<std::string>& paths);

}  // namespace fluid2phi
