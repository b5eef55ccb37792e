#include "port/analysis/table_rows.h"

#include "absl/strings/strip.h"
#include "port/analysis/name_rules.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {

using namespace clang;

const Rule* UsersRenameOf(const NamedDecl& found, Unit* unit) {
  if (found.getIdentifier() == nullptr ||
      unit->port_rules->Named(found.getName()).empty())
    return nullptr;
  for (const NamedDecl* each : {&found, found.getUnderlyingDecl()}) {
    const Rule* rule = unit->port_rules->FindRename(QualifiedName(*each));
    if (rule != nullptr && !rule->built_in) return rule;
  }
  return nullptr;
}

const Rule* FlagRowOf(const NamedDecl& declaration, Unit* unit) {
  if (!isa<VarDecl>(declaration) || declaration.getIdentifier() == nullptr)
    return nullptr;
  for (const Rule* rule : unit->port_rules->Named(declaration.getName())) {
    // Code declares a flag inside the namespace paddle, or outside it.
    if (rule->by == Rule::Code::kFlag &&
        absl::StripPrefix(QualifiedName(declaration), "paddle::") ==
            absl::StripPrefix(rule->from, "paddle::"))
      return rule;
  }
  return nullptr;
}

void ReplaceByRule(const Rule& rule, Replacement replacement, Unit* unit) {
  if (rule.built_in) return unit->Replace(replacement);
  Annotations needs;
  const SourceText text(replacement.text);
  for (const Range first :
       text.FreeIdentifiers({0, static_cast<uint32_t>(text.bytes().size())})) {
    const std::string_view name =
        text.Text(Range{first.begin, text.LastOfQualifiedName(first).end});
    for (const NamedDecl* named : LookUp(name, unit->ast())) {
      if (!unit->IsUsers(*named)) continue;
      needs.emplace_back(UsesEntity{EntityOf(*named)});
      if (!unit->IsInMainFile(named->getLocation()))
        needs.emplace_back(
            NeedsUserHeader{unit->ExpandedSpan(named->getLocation()).file});
      if (const auto* value = dyn_cast<ValueDecl>(named))
        NoteIfUndefined(*value, unit);
    }
  }
  llvm::erase_if(replacement.includes, [unit](StringRef include) {
    const std::string ending = "/" + include.trim("<>\"").str();
    return llvm::any_of(unit->facts().files, [&ending](const auto& file) {
      return StringRef(file.first).ends_with(ending);
    });
  });
  StrReplaceAll({{"paddle::operators::", unit->port_namespace() + "::"}},
                &replacement.text);
  unit->Replace(replacement, std::move(needs));
}

}  // namespace fluid2phi
