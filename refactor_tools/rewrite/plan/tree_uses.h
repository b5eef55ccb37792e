// The uses of all parsed files, merged: a header that many files reach, by any
// path and in any number of instantiations, has each use once.
#pragma once

#include <deque>

#include "frontend/parser.h"
#include "llvm/ADT/DenseSet.h"

namespace fluid2phi {

struct ParsedUnit {
  Source source;
  std::optional<ParseError> error;
  // The user's files that it read.
  std::vector<std::string> files;
  Bindings bindings;
};

struct FileUses {
  // By offset. More than one for a rule means that the parses disagree.
  std::map<uint32_t, std::set<Use>> uses;
  std::set<uint32_t> look_alikes;
  std::set<uint32_t> quoted;
  // What each parse skipped. Empty if none read the file.
  std::set<std::vector<Range>> parses;
};

struct TreeUses {
  std::deque<ParsedUnit> units;
  std::map<std::string, FileUses> files;
  llvm::DenseSet<std::pair<Node, Node>> links;
  std::set<StayReason> stay_reasons;
  std::set<StayIfNamed> stays_if_named;
  llvm::DenseSet<Node> instantiated;
  CallGraph calls;
  DependentNames leads_to;

  // Takes the unit's uses and bindings.
  void Add(UnitFacts* unit);
  // For a parse that no build is known to make, so that its errors say nothing.
  void AddIfParsed(UnitFacts* unit) {
    if (unit->errors.empty()) Add(unit);
  }
  bool WasRead(const std::string& file) const;
  // Of a file that was read, the outermost branches that hold code and that no
  // parse took.
  std::vector<const Branch*> UnseenBranches(const std::string& file,
                                            const SourceText& text) const;
  // Returns nothing if a parse saw the code.
  std::optional<Problem> WhyUnparsed(const Span& where) const;
};

// Parses the given files for the CPU and for CUDA, and the files around them
// that include a given header. `rest` gets what else was `wanted` of each.
TreeUses FindTreeUses(const WantedFacts& wanted, SourceTree* tree,
                      Parser* parser,
                      const std::function<void(UnitFacts)>& rest = nullptr);

}  // namespace fluid2phi
