#include "verify/fixed_branches.h"

#include <optional>

#include "llvm/ADT/Sequence.h"

namespace fluid2phi {
namespace {

bool StartsWith(Words words, StringRef first) {
  return !words.empty() && words.front() == first;
}

// An enumerator, a template's parameter, or a constant outside any function.
bool IsDeclaredConstant(StringRef name, const ReachableFunction& user) {
  const Outline& outline = *user.outline;
  for (size_t scope = user.head; scope != kNoStatement;
       scope = outline[scope].parent) {
    const Words words = outline[scope].words;
    if (StartsWith(words, "template") &&
        llvm::is_contained(
            words.drop_back(SkipTemplateArguments(words.drop_front()).size()),
            name))
      return true;
  }
  return llvm::any_of(outline.statements(), [name](const Statement& each) {
    const auto found = llvm::find(each.words, name);
    if (each.function != kNoStatement || found == each.words.end())
      return false;
    return llvm::is_contained(each.words, "enum") ||
           (std::next(found) != each.words.end() && *std::next(found) == "=" &&
            llvm::is_contained(each.words, "constexpr"));
  });
}

bool IsChangedIn(const ReachableFunction& function, StringRef name) {
  const Outline& outline = *function.outline;
  for (size_t index = function.head + 1; index < outline[function.head].end;
       ++index) {
    const Words words = outline[index].words;
    for (size_t at = 0; at < words.size(); ++at) {
      if (words[at] != name) continue;
      if ((at > 0 && llvm::is_contained({"&", "++", "--"}, words[at - 1])) ||
          (at + 1 < words.size() &&
           llvm::is_contained({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
                               "^=", "<<=", ">>=", "++", "--"},
                              words[at + 1])))
        return true;
    }
  }
  return false;
}

class ConstantArguments {
 public:
  explicit ConstantArguments(const std::vector<ReachableFunction>& all)
      : all_(all) {}

  // Whether the expression has one value for each call of `function`.
  bool AreAllFixed(Words words, const ReachableFunction& function,
                   int depth = 0) const {
    for (size_t at = 0; at < words.size(); ++at) {
      if (!IsName(words[at]) || words[at] == "true" || words[at] == "false")
        continue;
      const Words rest = words.drop_front(at + 1);
      if (StartsWith(rest, "(")) return false;
      if (StartsWith(rest, "::") || (at > 0 && words[at - 1] == "::")) continue;
      if (!IsDeclaredConstant(words[at], function) &&
          !IsFixedParameter(words[at], function, depth))
        return false;
    }
    return true;
  }

  bool IsFixedParameter(StringRef name, const ReachableFunction& function,
                        int depth = 0) const {
    constexpr int kDeepestCaller = 4;
    const std::vector<Words> parameters =
        ParametersOf((*function.outline)[function.head]);
    const auto parameter = llvm::find_if(parameters, [name](Words each) {
      const Words declared =
          each.take_until([](StringRef word) { return word == "="; });
      return declared.size() > 1 && declared.back() == name;
    });
    const StringRef callee = function.outline->NameOfFunction(function.head);
    if (parameter == parameters.end() || callee.empty() ||
        depth > kDeepestCaller || IsChangedIn(function, name))
      return false;
    const size_t position = parameter - parameters.begin();
    bool is_called = false;
    for (const ReachableFunction& caller : all_) {
      const std::optional<std::vector<Words>> calls = CallsIn(caller, callee);
      if (!calls) return false;
      for (const Words call : *calls) {
        is_called = true;
        const std::vector<Words> arguments = SplitArguments(call);
        if (arguments.size() > parameters.size() ||
            (position < arguments.size() &&
             !AreAllFixed(arguments[position], caller, depth + 1)))
          return false;
      }
    }
    return is_called;
  }

 private:
  // Each from its opening parenthesis on. None at all if a call did not run, or
  // if the name is used in any other way.
  static std::optional<std::vector<Words>> CallsIn(
      const ReachableFunction& caller, StringRef callee) {
    const Outline& outline = *caller.outline;
    std::vector<StringRef> names = {callee};
    std::vector<Words> calls;
    for (size_t index = caller.head + 1; index < outline[caller.head].end;
         ++index) {
      const Words words = outline[index].words;
      for (size_t at = 0; at < words.size(); ++at) {
        if (!llvm::is_contained(names, words[at])) continue;
        Words rest = SkipTemplateArguments(words.drop_front(at + 1));
        // A functor, as a variable or as a temporary.
        if (rest.size() == 1 && IsName(rest.front())) {
          names.push_back(rest.front());
          break;
        }
        if (rest.size() > 2 && (rest[1] == ")" || rest[1] == "}") &&
            rest[2] == "(")
          rest = rest.drop_front(2);
        if (!StartsWith(rest, "(") || !caller.counts->IsReached(outline[index]))
          return std::nullopt;
        calls.push_back(rest);
      }
    }
    return calls;
  }

  const std::vector<ReachableFunction>& all_;
};

// How many words at the start of `words` ask an ExecutionContext for the type
// of its operator: `ctx.Type()`, or `ctx.op().Type()` before Paddle 1.7.
size_t LengthOfTypeQuery(Words words, const ReachableFunction& function) {
  const bool is_context = llvm::any_of(
      ParametersOf((*function.outline)[function.head]), [words](Words each) {
        return each.back() == words.front() &&
               llvm::is_contained(each, "ExecutionContext");
      });
  static const std::vector<StringRef> kQueries[] = {
      {".", "Type", "(", ")"}, {".", "op", "(", ")", ".", "Type", "(", ")"}};
  for (const Words query : kQueries) {
    if (is_context && words.drop_front().take_front(query.size()) == query)
      return 1 + query.size();
  }
  return 0;
}

// A variable of `function` that is only ever set to the operator's type.
bool HoldsTypeOfOperator(StringRef name, const ReachableFunction& function) {
  const Outline& outline = *function.outline;
  bool holds_type = false;
  for (size_t index = function.head + 1; index < outline[function.head].end;
       ++index) {
    const Words words = outline[index].words;
    const Words from_name =
        words.drop_until([name](StringRef word) { return word == name; });
    if (from_name.size() < 3 || from_name[1] != "=") continue;
    const Words value = from_name.drop_front(2);
    if (words.front() != "const" ||
        LengthOfTypeQuery(value, function) != value.size())
      return false;
    holds_type = true;
  }
  return holds_type;
}

bool StartsWithLookup(Words words) {
  return words.size() > 3 && words[1] == "." && words[3] == "(" &&
         llvm::is_contained({"count", "find", "end"}, words[2]);
}

// A container outside any function, in which its file only looks things up.
bool IsFixedTable(StringRef name, const Outline& outline) {
  int declarations = 0;
  for (const Statement& statement : outline.statements()) {
    for (Words words = statement.words; !words.empty();
         words = words.drop_front()) {
      if (words.front() != name || StartsWithLookup(words)) continue;
      if (statement.function != kNoStatement) return false;
      ++declarations;
    }
  }
  return declarations == 1;
}

// Such as `ctx.Type() == "abs"`, or `kSparse.count(ctx.Type())`.
bool DependsOnTypeOfOperatorAlone(Words condition,
                                  const ReachableFunction& function) {
  bool has_type = false;
  while (!condition.empty()) {
    const StringRef word = condition.front();
    size_t length = LengthOfTypeQuery(condition, function);
    if (length > 0 || HoldsTypeOfOperator(word, function)) {
      has_type = true;
    } else if (StartsWithLookup(condition) &&
               IsFixedTable(word, *function.outline)) {
      length = 3;
    } else if (IsName(word)) {
      return false;
    }
    condition = condition.drop_front(std::max<size_t>(length, 1));
  }
  return has_type;
}

// Where the arms of an `if` or a `switch` start, and then where the last ends.
std::vector<size_t> ArmBounds(const Outline& outline, size_t guard) {
  std::vector<size_t> bounds = {guard + 1};
  for (size_t child = guard + 1; child < outline[guard].end;
       child = outline[child].end) {
    if (llvm::is_contained({"else", "case", "default"},
                           outline[child].words.front()))
      bounds.push_back(child);
  }
  bounds.push_back(outline[guard].end);
  return bounds;
}

bool EndsInReturn(const Outline& outline, size_t guard) {
  const size_t last = outline[guard].end - 1;
  return outline[last].parent == guard &&
         outline[last].words.front() == "return";
}

}  // namespace

std::set<size_t> StatementsOfOtherOperators(
    const ReachableFunction& function,
    const std::vector<ReachableFunction>& all) {
  const Outline& outline = *function.outline;
  const ConstantArguments constants(all);
  std::set<size_t> others;
  for (size_t guard = function.head + 1; guard < outline[function.head].end;
       ++guard) {
    const Statement& statement = outline[guard];
    if ((statement.words.front() != "if" &&
         statement.words.front() != "switch") ||
        !function.counts->IsReached(statement))
      continue;
    std::vector<size_t> bounds = ArmBounds(outline, guard);
    // What follows is then an arm too.
    if (EndsInReturn(outline, guard))
      bounds.push_back(outline[statement.parent].end);
    std::set<size_t> untaken;
    for (const auto [begin, end] :
         llvm::zip(bounds, llvm::drop_begin(bounds))) {
      const auto arm = llvm::seq(begin, end);
      if (llvm::none_of(arm, [&](size_t index) {
            return outline[index].first_line > statement.last_line &&
                   function.counts->IsReached(outline[index]);
          }))
        untaken.insert(arm.begin(), arm.end());
    }
    const Words condition = Words(statement.words).drop_front();
    const auto is_fixed_parameter = [&](StringRef word) {
      return constants.IsFixedParameter(word, function);
    };
    if (!untaken.empty() &&
        (DependsOnTypeOfOperatorAlone(condition, function) ||
         (constants.AreAllFixed(condition, function) &&
          llvm::any_of(condition, is_fixed_parameter))))
      others.merge(untaken);
  }
  return others;
}

}  // namespace fluid2phi
