// Gives edited files the headers that their new names need, and takes away
// those that nothing needs any more.
#pragma once

#include "rewrite/plan/decisions.h"
#include "syntax/edited_text.h"

namespace fluid2phi {

// An #include of a header that has a rule.
struct HeaderUse {
  const Rule* rule = nullptr;
  Span where;
  // Nothing if it goes.
  std::optional<Problem> why_stays;
};

struct Rewritten {
  // Only files that change.
  std::map<std::string, EditedText> files;
  std::vector<HeaderUse> headers;
};

// `kept` holds the #includes that have turned out to be needed.
Rewritten RewriteFiles(const TreeUses& all_uses, const Decisions& decisions,
                       const Rules& rules, const std::map<Span, Problem>& kept,
                       SourceTree* tree);

}  // namespace fluid2phi
