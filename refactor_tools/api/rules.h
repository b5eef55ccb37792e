// The rules of `rewrite`: the built-in table and the user's own, in one form.
// docs/rules.md describes the file.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "facts/edits.h"

namespace fluid2phi {

struct Rule {
  enum class Kind { kRename, kCall, kHeader };
  // Where a value of the fluid type and one of phi's can stand for each other.
  enum class Converts { kNever, kReferenceToPhi, kToPhi, kBothWays };
  // Rules that a template cannot express.
  enum class Code {
    kNone,
    kAllocation,
    kDataType,
    kGetValue,
    kInferMeta,
    kVisit,
    kLayoutName,
    kOnDemand,
    kPort
  };

  Kind kind = Kind::kRename;
  std::string from;
  std::string to;
  std::string include;
  // Of a call; negative for any number.
  int arguments = -1;
  // Only for calls whose first argument is a device context, in place of
  // another rule.
  bool takes_context = false;
  // Set if `from` is a type, and `to` another one.
  std::string family;
  Converts converts = Converts::kNever;
  // Whether templates are specialised on it, so that one use that stays holds
  // many.
  bool selects = false;
  // Of a type, members that `to` has too. Of a header, the names it declares.
  std::vector<std::string> names;
  // Members that `to` has with another meaning.
  std::vector<std::string> differs;
  Code by = Code::kNone;
  // How to count it in code that is not parsed.
  bool bare = false;
  bool member = false;
  bool built_in = false;

  // `from` without its qualifiers.
  std::string_view name() const;
  FLUID2PHI_FIELDS(Rule, kind, from, to, include, arguments, takes_context,
                   family, converts, selects, names, differs, by, bare, member,
                   built_in)
};

class Rules {
 public:
  // Of two rules for one name, the later wins.
  explicit Rules(std::vector<Rule> rules);
  Rules(const Rules&) = delete;

  const std::vector<Rule>& all() const { return rules_; }
  // `arguments` is negative where the name is not called. Null if there is
  // none.
  const Rule* Find(std::string_view qualified_name, int arguments = -1) const;
  const Rule* FindHeader(std::string_view header) const;
  // The renames and calls whose name ends in this word.
  const std::vector<const Rule*>& Named(std::string_view word) const;
  // Whether a rule of the user's takes this word away or brings it in.
  bool UserRuleMentions(std::string_view word) const;

 private:
  std::vector<Rule> rules_;
  std::map<std::string_view, std::vector<const Rule*>> by_word_;
};

// The built-in table, then each file. Throws CannotRun.
std::vector<Rule> LoadRules(const std::vector<std::string>& files);

}  // namespace fluid2phi
