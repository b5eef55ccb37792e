// The code that no parse saw: files that failed, and #if branches that none
// took. It is never edited, and what it may depend on stays as it is.
#pragma once

#include "frontend/tree_options.h"
#include "rewrite/plan/census.h"
#include "rewrite/plan/spellings.h"

namespace fluid2phi {

struct UnseenCode {
  Span span;
  // False if --devices rules it out, or no compiler takes it.
  bool may_be_built = true;
  std::set<std::string> families;
  // Whether it names a template that leads to others.
  bool instantiates = false;
};

// A use that shows in the text, and that no parse found.
struct UnseenUse {
  const Rule* rule = nullptr;
  Problem why;
};

class Unseen {
 public:
  Unseen(const Census& census, const Rules& rules, const Devices& devices,
         SourceTree* tree);

  const std::vector<UnseenUse>& uses() const { return uses_; }
  // The outermost branches of the given files that hold code.
  const std::vector<Span>& branches() const { return branches_; }

  // Where such code spells the word. No file if none does.
  Span Naming(llvm::StringRef word) const;
  // Where such code depends on the anchor.
  Span Holding(const Anchor& anchor) const;

 private:
  void AddFailedFiles();
  void AddBranches(const std::string& path, const FileCensus& file);
  void AddUses(const std::string& path);
  void Add(const Span& span, bool may_be_built);
  void AddWord(std::string_view word, Range token, UnseenCode* code);
  void FindMacros(const std::string& path);
  bool MaySee(const std::string& file, const std::string& declaring) const;
  bool MayBeBuilt(const Source& source) const;

  bool IsAbsentDevice(llvm::StringRef text) const;
  bool MayHold(const std::string& condition) const;
  const std::vector<Spelling>& SpellingsOf(const std::string& path);

  const Census& census_;
  const Rules& rules_;
  const Devices& devices_;
  SourceTree& tree_;
  // The definitions of the macros in the parsed files, by name.
  std::multimap<std::string_view, Span> macros_;
  // By file, the parsed and the failed sources that read it.
  std::map<std::string_view, std::set<std::string>> readers_;
  std::deque<UnseenCode> code_;
  // By word, each piece of code with the word's first place in it.
  std::map<std::string_view, std::vector<std::pair<const UnseenCode*, Range>>>
      by_word_;
  std::map<std::string, std::vector<Spelling>> spellings_;
  std::vector<UnseenUse> uses_;
  std::vector<Span> branches_;
};

}  // namespace fluid2phi
