// Which lines the agreeing cases reached, of those that `verified` asks for.
#pragma once

#include <map>
#include <set>
#include <string>

#include "llvm/Support/JSON.h"
#include "verify/outline.h"

namespace fluid2phi {

inline constexpr size_t kPercentOfLinesNeeded = 80;

// By file and line, whether it was reached.
using ReachedLines = std::map<std::pair<std::string, uint32_t>, bool>;

struct LineCoverage {
  // The lines of the original's Compute and its helpers, without error paths;
  // and those of the helpers alone.
  ReachedLines original;
  ReachedLines helpers;
  // The lines of the port that were edited by hand.
  ReachedLines edited;
  // The numbers and strings, as they are spelled, of the functions in which a
  // line was missed.
  std::set<std::string> literals;
  // Whether the original takes a pointer to an array of its own.
  bool points_into_array = false;
  // Why the original's lines, or the edited ones, could not be counted.
  std::string error;

  void AddLiterals(const Outline& outline, size_t function);
  bool LacksOriginalLines() const;
  bool LacksEditedLines() const;
  FLUID2PHI_FIELDS(LineCoverage, original, helpers, edited, literals,
                   points_into_array, error)
};

size_t CountReached(const ReachedLines& lines);
// {"share", "reached", "total", "missed": [{"file", "line"}]}.
json::Object LinesToJson(const ReachedLines& lines);
// "a_op.h:12-14, 20".
std::string MissedLinesText(const ReachedLines& lines);

}  // namespace fluid2phi
