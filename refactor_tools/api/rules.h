// What each of fluid's names becomes: the rows of fluid_api.yaml, and the
// user's own rules in the same form. docs/rules.md describes the keys.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "base/records.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fluid2phi {

// The commands that read a row.
enum class ReadBy { kBoth, kPort, kRewrite };
FLUID2PHI_NAMES(ReadBy, "both", "port", "rewrite")

struct Rule {
  enum class Kind { kRename, kCall, kHeader };
  // A condition on a call. A row whose condition is met wins over a row without
  // one.
  enum class When {
    kAlways,
    // Its first argument is a device context.
    kTakesContext,
    // It is a macro whose first argument is a class of place.
    kTakesPlaceType,
    // It is an argument of a CUDA kernel's launch, or of a copy.
    kLaunchArgument,
    // Its function gives a tensor a layout, which phi may reject.
    kLayoutIsSet,
    // It gives a pointer, through which nothing is written.
    kResultIsRead,
    // Its first argument is a place.
    kTakesPlace,
  };
  // Where a value of the fluid type and one of phi's can stand for each other.
  enum class Converts { kNever, kReferenceToPhi, kToPhi, kBothWays };
  // The rules that are written in C++, since a template cannot express them.
  enum class Code {
    kNone,
    kAllocation,
    kDataType,
    kGetValue,
    kInferMeta,
    kVisit,
    kLayoutName,
    kOnDemand,
    kPort,
    kFlag
  };
  // What a port writes in place of `to`, if that would not do the same there.
  struct InPort {
    std::string to;
    std::string include;
    FLUID2PHI_FIELDS(InPort, to, include)
  };

  Kind kind = Kind::kRename;
  std::string from;
  std::string to;
  // Each with its quotes or angle brackets.
  std::vector<std::string> includes;
  ReadBy only = ReadBy::kBoth;
  InPort port;
  // The number of arguments of the call, or negative for any number.
  int arguments = -1;
  // Whether the call may have more arguments than that, which are dropped.
  bool drops_rest = false;
  When when = When::kAlways;
  // For a call that is a test, the template that replaces `!call(...)`.
  std::string negated;
  // If it is set, the use cannot change, and this says why.
  std::string refusal;
  // Set if `from` is a type, and `to` another one.
  std::string family;
  Converts converts = Converts::kNever;
  // Whether templates are specialised on the type.
  bool selects = false;
  // For a type, members that `to` has too. For a header, the names it declares.
  std::vector<std::string> names;
  // Members that `to` has with another meaning.
  std::vector<std::string> differs;
  // Members that a port calls by the same name on `to`.
  std::vector<std::string> members;
  Code by = Code::kNone;
  // Whether to count it in unparsed code without a qualifier, and after a dot
  // or an arrow.
  bool bare = false;
  bool member = false;
  bool built_in = false;
  // For the test of the table: the operands of a call, or the argument of a
  // class template.
  std::vector<std::string> example;

  // `from` without its qualifiers.
  std::string_view name() const;
  FLUID2PHI_FIELDS(Rule, kind, from, to, includes, only, port, arguments,
                   drops_rest, when, negated, refusal, family, converts,
                   selects, names, differs, members, by, bare, member, built_in,
                   example)
};
FLUID2PHI_NAMES(Rule::When, "always", "takes-context", "takes-place-type",
                "launch-argument", "layout-is-set", "result-is-read",
                "takes-place")
FLUID2PHI_NAMES(Rule::Converts, "never", "reference-to-phi", "to-phi",
                "both-ways")
FLUID2PHI_NAMES(Rule::Code, "none", "allocation", "data-type", "get-value",
                "infer-meta", "visit", "layout-name", "on-demand", "port",
                "flag")

// The table as one command reads it.
class Rules {
 public:
  // Of two rows for one name, the later wins.
  Rules(const std::vector<Rule>& table, ReadBy command);
  Rules(const Rules&) = delete;

  const std::vector<Rule>& all() const { return rules_; }
  // `arguments` is negative where the name is not called. `holds` tests a row's
  // condition. Returns null if no row applies.
  const Rule* Find(std::string_view qualified_name, int arguments = -1,
                   llvm::function_ref<bool(Rule::When)> holds = nullptr) const;
  const Rule* FindRename(std::string_view qualified_name) const;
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
// The built-in table alone, as a port reads it.
const Rules& BuiltInRules();

// Tests When::kTakesPlaceType on the text of a macro's first argument.
inline bool NamesPlaceType(StringRef type) { return type.ends_with("Place"); }

// One piece of a call's `to`.
struct TemplatePiece {
  enum class Kind {
    kText,
    kArgument,
    kMemberAccess,
    kObject,
    kSelf,
    kTypes,
    kContext,
    kCopyContext
  };
  Kind kind = Kind::kText;
  std::string text;
  // The last argument that it uses, or negative for none.
  int index = -1;
};
// Returns nothing if the text has an unknown placeholder.
std::optional<std::vector<TemplatePiece>> ParseTemplate(StringRef text);

}  // namespace fluid2phi
