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

  // Code that will be written into the file `host`. `name` is its file in a
  // Span.
  void Insert(const std::string& host, const std::string& name,
              const SourceText* text) {
    inserted_.push_back({host, name, text});
  }

  // Whether a file that is compiled with `own`, the declaration's pieces,
  // spells the word anywhere else.
  bool Has(const std::string& word, const std::set<Span>& own);

 private:
  struct Code {
    std::string host;
    std::string name;
    const SourceText* text = nullptr;
  };

  SourceTree& tree_;
  std::vector<Code> inserted_;
  std::vector<std::string> project_;
  std::set<Span> ignored_;
};

}  // namespace fluid2phi
