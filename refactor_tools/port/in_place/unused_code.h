// Tells, by the text of every file of the project, parsed or not, whether
// anything still names a declaration once some code is gone.
#pragma once

#include "frontend/source_tree.h"

namespace fluid2phi {

class Mentions {
 public:
  explicit Mentions(SourceTree* tree)
      : tree_(*tree), project_(tree->ProjectFiles()) {}

  // What stands there no longer counts.
  void Ignore(const Span& span) { ignored_.insert(span); }

  // Whether a file that is compiled with `own`, the declaration's pieces,
  // spells the word anywhere else.
  bool Has(const std::string& word, const std::set<Span>& own);

 private:
  SourceTree& tree_;
  std::vector<std::string> project_;
  std::set<Span> ignored_;
};

}  // namespace fluid2phi
