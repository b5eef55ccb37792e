// Which lines of the original the agreeing cases reached.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "llvm/Support/JSON.h"

namespace fluid2phi {

// By file and line, whether it was reached. Error paths are left out.
using ReachedLines = std::map<std::pair<std::string, uint32_t>, bool>;

struct LineCoverage {
  // Of Compute, and of the user's other functions that ran.
  ReachedLines kernel;
  ReachedLines helpers;
};

// `counts` is the GCOV_PREFIX of a run of code that was built in `build`.
// Throws CannotRun if the counts cannot be read.
LineCoverage ReadLineCoverage(const std::filesystem::path& counts,
                              const std::filesystem::path& build);

size_t CountReached(const ReachedLines& lines);
// {"share", "reached", "total", "missed": [{"file", "line"}]}.
llvm::json::Object LinesToJson(const ReachedLines& lines);
// "a_op.h:12-14, 20".
std::string MissedLinesText(const ReachedLines& lines);

}  // namespace fluid2phi
