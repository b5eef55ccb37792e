#include "rewrite/analysis/forward_declarations.h"

#include "rewrite/analysis/name_uses.h"

namespace fluid2phi {

using namespace clang;

namespace {

// The class that a class or its template declares. Null for all else.
const CXXRecordDecl* ClassOf(const Decl& declaration) {
  if (const auto* pattern = dyn_cast<ClassTemplateDecl>(&declaration))
    return pattern->getTemplatedDecl();
  return isa<ClassTemplateSpecializationDecl>(declaration)
             ? nullptr
             : dyn_cast<CXXRecordDecl>(&declaration);
}

const Rule* ForwardDeclaredType(const Decl& declaration, UseFinder* finder) {
  const CXXRecordDecl* record = ClassOf(declaration);
  const Rule* rule =
      record != nullptr && !record->isThisDeclarationADefinition()
          ? finder->families.RuleFor(*record)
          : nullptr;
  return rule != nullptr && rule->built_in ? rule : nullptr;
}

// Unlike `friend class Tensor` or `class Tensor* x`.
bool StandsAlone(const CXXRecordDecl& record) {
  return record.getLexicalDeclContext()->isNamespace() &&
         record.getFriendObjectKind() == Decl::FOK_None &&
         !record.isEmbeddedInDeclarator();
}

bool HoldsNothingElse(const NamespaceDecl& space, UseFinder* finder) {
  return !space.decls_empty() &&
         llvm::all_of(space.decls(), [finder](const Decl* each) {
           const auto* inner = dyn_cast<NamespaceDecl>(each);
           return inner != nullptr
                      ? HoldsNothingElse(*inner, finder)
                      : ForwardDeclaredType(*each, finder) != nullptr;
         });
}

// Its opening and its closing brace, with the comment that names it.
Edits BracesRemoval(const NamespaceDecl& space, UseFinder* finder) {
  const EditBuilder builder(space.getBeginLoc(), &finder->unit);
  const std::optional<Range> whole = builder.RangeOf(space.getSourceRange());
  if (!whole) return {std::nullopt};
  const SourceText& text = builder.text();
  const size_t brace = text.Text(*whole).find('{');
  const Range opening{whole->begin,
                      static_cast<uint32_t>(whole->begin + brace + 1)};
  const Range closing{whole->end - 1,
                      std::max(whole->end, text.CommentAfter(whole->end).end)};
  return {builder.Replace(opening, ""), builder.Replace(closing, "")};
}

void RemoveEmptiedNamespaces(const Decl& declaration, Id use,
                             UseFinder* finder) {
  const auto* space =
      dyn_cast<NamespaceDecl>(declaration.getLexicalDeclContext());
  if (space == nullptr || space->getBeginLoc().isMacroID() ||
      space->getRBraceLoc().isMacroID() || !HoldsNothingElse(*space, finder))
    return;
  // The `b` of `namespace a::b` has no braces of its own.
  if (space->isNested()) return RemoveEmptiedNamespaces(*space, use, finder);
  // A branch that no parse took may hold more.
  const Span span = finder->unit.ExpandedSpan(space->getSourceRange());
  if (StringRef(finder->unit.TextOf(span.file).Text(span.range)).contains('#'))
    return;
  const Id braces =
      finder->AddUse(space->getLocation(), "", BracesRemoval(*space, finder));
  finder->flow.Imply(use, braces);
  RemoveEmptiedNamespaces(*space, braces, finder);
}

}  // namespace

bool NoteForwardDeclaration(const NamedDecl& declaration, UseFinder* finder) {
  const auto* record = dyn_cast<CXXRecordDecl>(&declaration);
  const Rule* rule =
      record != nullptr ? ForwardDeclaredType(*record, finder) : nullptr;
  if (rule == nullptr) return false;
  const Span token = SpelledToken(record->getLocation(), &finder->unit);
  if (token.file.empty() || !StandsAlone(*record) || !rule->refusal.empty()) {
    finder->Refuse(record->getLocation(), rule->from, Diag::kStillNeeded,
                   "it is a forward declaration");
    return true;
  }
  const Decl* whole = record->getDescribedClassTemplate();
  if (whole == nullptr) whole = record;
  const Id use = finder->AddUse(token, rule->from, {Removal(*whole, finder)});
  finder->facts().stays_if_named.insert(
      {NodeAt(token, rule->from),
       record->getName().str(),
       {token.file, {token.range.begin, token.range.begin}},
       "",
       /*for_all_code=*/true});
  finder->forward_declarations.emplace(record->getCanonicalDecl(), use);
  RemoveEmptiedNamespaces(*whole, use, finder);
  return true;
}

void KeepForwardDeclarationsFor(const NamedDecl& found, Id use,
                                UseFinder* finder) {
  const CXXRecordDecl* record = ClassOf(*found.getUnderlyingDecl());
  if (record == nullptr) return;
  for (const auto& [type, declaration] :
       llvm::make_range(finder->forward_declarations.equal_range(
           record->getCanonicalDecl())))
    finder->flow.Imply(use, declaration);
}

}  // namespace fluid2phi
