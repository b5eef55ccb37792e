// Child processes, several at once, with progress on the terminal.
#pragma once

#include <functional>
#include <string>
#include <vector>
#include "base/vocabulary.h"

namespace fluid2phi {

// Calls `work` with each index, `jobs` at a time. It returns what to show.
void RunInParallel(const std::string& step, size_t count, unsigned jobs,
                   const std::function<std::string(size_t)>& work);

// Runs the command with no shell between. Returns its exit status, or a
// negative number if it could not start, crashed or took more than `seconds`
// (0: no limit). While it runs, `watch` is called a few times a second.
int RunProcess(const std::vector<std::string>& command, const fs::path& log,
               unsigned seconds, const std::function<void()>& watch = nullptr);

fs::path OwnExecutable();
inline const fs::path kParserExecutable =
    OwnExecutable().replace_filename("fluid2phi-parse");
inline const fs::path kCheckerExecutable =
    OwnExecutable().replace_filename("fluid2phi-check");

// On the PATH, unless the name has a slash. Empty if there is none.
std::string FindProgram(const std::string& name);

}  // namespace fluid2phi
