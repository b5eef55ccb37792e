#include "rewrite/plan/collisions.h"

#include "base/declaration_text.h"
#include "syntax/edited_text.h"

namespace fluid2phi {
namespace {

const Rule* RuleThatCollides(const ParseError& error, const Rules& rules,
                             const SourceTree& tree) {
  if (error.kind != ParseError::Kind::kCollision ||
      !tree.IsEditable(error.file) || rules.Named(error.subject).empty())
    return nullptr;
  const Rule* rule = rules.Named(error.subject).front();
  return rule->built_in && rule->kind == Rule::Kind::kRename ? rule : nullptr;
}

std::optional<Range> DefinitionAt(const Span& name, const Rule& rule,
                                  SourceFiles* files) {
  for (const Range range : DefinitionsOf(files->Text(name.file), rule.name())) {
    if (range.Contains(name.range)) return range;
  }
  return std::nullopt;
}

std::optional<Edit> Mend(const ParseError& error, const Rule& rule,
                         SourceTree* tree) {
  SourceFiles& files = tree->files();
  const Span& at = error.trail.front();
  if (at.file != error.file) return std::nullopt;
  const SourceText& text = files.Text(at.file);
  const std::optional<Range> own = DefinitionAt(at, rule, &files);
  // After the error's own place come those of the declarations that collide.
  const ArrayRef<Span> rivals = ArrayRef(error.trail).drop_front(2);
  if (!llvm::all_of(rivals, [tree](const Span& rival) {
        return tree->fork().IsCore(rival.file);
      }))
    return std::nullopt;
  for (const Span& rival : rivals) {
    const std::optional<Range> other = DefinitionAt(rival, rule, &files);
    if (own && other &&
        ComparableTokens(text, *own) ==
            ComparableTokens(files.Text(rival.file), *other))
      return Edit{*own, ""};
    if (!own && tree->fork().IsInFluid(rival.file) &&
        text.WordBefore(at.range.begin) != "::")
      return Edit{text.TokenAfter(at.range.begin), rule.from};
  }
  return std::nullopt;
}

}  // namespace

bool MendCollisions(const TreeUses& all_uses, SourceTree* tree,
                    Parser* parser) {
  const Rules rules(tree->rules(), ReadBy::kRewrite);
  std::set<std::string> failing;
  std::vector<Source> sources;
  for (const ParsedUnit& unit : all_uses.units) {
    if (unit.error && RuleThatCollides(*unit.error, rules, *tree) != nullptr &&
        failing.insert(unit.error->file).second)
      sources.push_back(unit.source);
  }
  std::map<std::string, std::set<Edit>> edits;
  const WantedFacts errors{"", /*uses=*/false, /*bindings=*/true,
                           /*all_errors=*/true};
  parser->Parse("parse", sources, errors, [&](const UnitFacts& unit) {
    for (const ParseError& error : unit.errors) {
      const Rule* rule = RuleThatCollides(error, rules, *tree);
      const std::optional<Edit> edit =
          rule != nullptr ? Mend(error, *rule, tree) : std::nullopt;
      if (edit && !IsOptedOut(tree->files().Text(error.file), edit->range))
        edits[error.file].insert(*edit);
    }
  });
  for (const auto& [path, all] : edits) {
    const auto pointers = llvm::make_pointer_range(all);
    tree->files().Mend(path, EditedText(tree->files().Text(path),
                                        {pointers.begin(), pointers.end()})
                                 .bytes());
  }
  return !edits.empty();
}

}  // namespace fluid2phi
