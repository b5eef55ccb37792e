#include "rewrite/plan/spellings.h"

namespace fluid2phi {
namespace {

bool MayQualify(StringRef qualifier, const Rule& rule) {
  const StringRef scope = StringRef(rule.from).rsplit("::").first;
  // Namespace aliases are nearly always the start of the name.
  return scope.substr(scope.rfind(':') + 1).starts_with(qualifier) ||
         (qualifier == "fw" && scope.ends_with("framework"));
}

}  // namespace

bool IsForeignName(const SourceText& text, size_t index) {
  const ArrayRef<Token> tokens = text.Tokens();
  for (; index >= 2 && text.Text(tokens[index - 1]) == "::"; index -= 2) {
    if (llvm::is_contained(
            {"phi", "pten", "common", "std", "Eigen", "thrust", "cub"},
            text.Text(tokens[index - 2])))
      return true;
  }
  return false;
}

std::vector<Spelling> FindSpellings(const SourceText& text,
                                    const Rules& rules) {
  std::vector<Spelling> found;
  const ArrayRef<Token> tokens = text.Tokens();
  const auto word = [&](size_t index) {
    return index < tokens.size() ? text.Text(tokens[index]) : "";
  };
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != Token::Kind::kIdentifier) continue;
    for (const Rule* rule : rules.Named(word(i))) {
      const std::string_view before =
          word(word(i - 1) == "template" ? i - 2 : i - 1);
      const bool matches =
          before == "." || before == "->"
              ? rule->member && (word(i + 1) == "(" || word(i + 1) == "<")
          : before == "::"
              ? MayQualify(word(i - 2), *rule) && !IsForeignName(text, i)
              : (rule->bare || !rule->built_in) && before != "/" &&
                    !(before == "using" && word(i + 1) == "=");
      if (!matches) continue;
      found.push_back({rule, tokens[i].range});
      break;
    }
  }
  return found;
}

}  // namespace fluid2phi
