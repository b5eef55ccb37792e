// What gcov counted in one run of a library.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "verify/object_graph.h"
#include "verify/outline.h"

namespace fluid2phi {

// One instantiation.
struct CountedFunction {
  std::string symbol;
  uint32_t line = 0;
  bool ran = false;
};

struct CountedLine {
  bool reached = false;
  // Whether, in some instantiation, each of its branches ran too.
  bool reached_whole = false;
  // The functions that have code for it. An empty name stands for code that was
  // inlined into a function elsewhere.
  Symbols functions;
};

struct CountedFile {
  // False for a library's header, whose code was inlined into the user's.
  bool is_users = false;
  std::vector<CountedFunction> functions;
  std::map<uint32_t, CountedLine> lines;

  // Whether one of `symbols`, or inlined code, stands on that line.
  bool HasCode(uint32_t line, const Symbols& symbols) const;
  bool IsReached(uint32_t line) const;
  // Whether any line of the statement is, not counting those that it holds.
  bool IsReached(const Statement& statement) const;
  // Whether the function with this head has no code of its own.
  bool IsOnlyInlined(const Statement& head) const;
};

struct LineCounts {
  // By real path.
  std::map<std::string, CountedFile> files;
  ObjectGraph calls;
};

// `counts` is the GCOV_PREFIX of a run of code that was built in `build`. Only
// those object files are read whose paths `is_wanted` accepts. Throws
// CannotRun.
LineCounts ReadLineCounts(const fs::path& counts, const fs::path& build,
                          const std::function<bool(StringRef)>& is_wanted);

// A function's name without its scopes, and its parameters, such as "(int,
// float)".
struct Demangled {
  explicit Demangled(const std::string& symbol);

  std::string name;
  std::string parameters;
  bool makes_or_destroys = false;
};

}  // namespace fluid2phi
