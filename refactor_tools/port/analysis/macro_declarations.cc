#include "port/analysis/macro_declarations.h"

namespace fluid2phi {

void MacroDeclarations::Add(const SourceText& text, Range directive,
                            bool is_skipped) {
  const ArrayRef<Token> tokens = text.Tokens(directive);
  if (tokens.size() < 3 || text.Text(tokens[1]) != "define") return;
  definitions_[text.Text(tokens[2])].push_back(
      {ReadMacro(text, tokens[2].range, directive), is_skipped});
  has_skipped_ |= is_skipped;
}

Range MacroDeclarations::CallAt(const SourceText& text, Range name) const {
  const auto found = definitions_.find(text.Text(name));
  if (found != definitions_.end() && text.WordAfter(name.end) == "(" &&
      llvm::any_of(found->second, [](const Definition& each) {
        return each.macro.takes_arguments;
      }))
    text.Arguments(name.end, &name.end);
  return name;
}

void MacroDeclarations::ForEachDeclaration(
    const SourceText& text, Range code,
    const std::vector<std::string>& namespaces, Visitor visit, bool is_skipped,
    int depth) const {
  constexpr int kDeepest = 8;
  const Range name = text.TokenAfter(code.begin);
  const auto found = definitions_.find(text.Text(name));
  if (found == definitions_.end() || depth == kDeepest) return;
  for (const Definition& definition : found->second) {
    uint32_t end = name.end;
    std::vector<std::string> arguments;
    if (definition.macro.takes_arguments) {
      if (text.WordAfter(end) != "(") continue;
      for (const Range argument : text.Arguments(name.end, &end))
        arguments.emplace_back(text.Text(argument));
    }
    const SourceText expansion(
        StrCat(Substitute(definition.macro, arguments), " ",
               std::string(text.Text(Range{end, std::max(end, code.end)}))));
    const Range whole{0, static_cast<uint32_t>(expansion.bytes().size())};
    const bool took_skipped = is_skipped || definition.is_skipped;
    for (const TextDeclaration& each :
         DeclarationsInText(expansion, whole, namespaces)) {
      if (definitions_.contains(expansion.WordAfter(each.range.begin))) {
        ForEachDeclaration(expansion, each.range, each.namespaces, visit,
                           took_skipped, depth + 1);
      } else {
        visit(each, expansion, took_skipped);
      }
    }
  }
}

}  // namespace fluid2phi
