// The code that no parse saw: files that failed, and #if branches that none
// took. It is never edited, and what it may depend on stays as it is.
#pragma once

#include "rewrite/plan/spellings.h"
#include "rewrite/plan/unbuilt_code.h"

namespace fluid2phi {

struct UnparsedPiece {
  Span span;
  // False if --devices rules it out, or no compiler takes it.
  bool may_be_built = true;
  std::set<std::string> families;
  // Whether it names a template that instantiates other templates.
  bool instantiates = false;
};

// A use that shows in the text, and that no parse found.
struct UnparsedUse {
  const Rule* rule = nullptr;
  Problem why;
};

class UnparsedCode {
 public:
  UnparsedCode(const TreeUses& all_uses, const Rules& rules, SourceTree* tree);

  const std::vector<UnparsedUse>& uses() const { return uses_; }
  // The outermost branches of the given files that hold code.
  const std::vector<Span>& branches() const { return branches_; }

  // Where such code spells the word. No file if none does.
  Span Naming(StringRef word) const;
  // Where such code meets the condition. No file if none does.
  Span Meeting(const StayIfNamed& condition) const;

 private:
  void AddFailedFiles();
  void AddBranches(const std::string& path);
  void AddUses(const std::string& path);
  void Add(const Span& span, bool may_be_built);
  void AddWord(std::string_view word, Range token, UnparsedPiece* code);
  void FindMacros(const std::string& path);
  bool MaySee(const std::string& file, const std::string& declaring) const;
  bool IsIncludedAfter(const std::string& header, const Span& place) const;
  const std::vector<Spelling>& SpellingsOf(const std::string& path);

  const TreeUses& all_uses_;
  const Rules& rules_;
  const UnbuiltCode unbuilt_;
  SourceTree& tree_;
  // The definitions of the macros in the parsed files, by name.
  std::multimap<std::string_view, Span> macros_;
  // By file, the parsed and the failed sources that read it.
  std::map<std::string_view, std::set<std::string>> readers_;
  std::deque<UnparsedPiece> code_;
  // By word, each piece of code with the word's first place in it.
  std::map<std::string_view,
           std::vector<std::pair<const UnparsedPiece*, Range>>>
      by_word_;
  std::map<std::string, std::vector<Spelling>> spellings_;
  std::vector<UnparsedUse> uses_;
  std::vector<Span> branches_;
};

}  // namespace fluid2phi
