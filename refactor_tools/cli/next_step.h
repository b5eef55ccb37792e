// Suggests the command to type after a run.
#pragma once

#include "cli/command_line.h"

namespace fluid2phi {

// Two lines: what the command is for, and the command. Empty if nothing
// follows. `words` are those that `line` was read from.
std::string NextStep(const CommandLine& line, ArrayRef<const char*> words,
                     const Report& report);

// For the package in this folder.
std::string InstallCommand(const std::string& folder);

}  // namespace fluid2phi
