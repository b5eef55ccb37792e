#include "rewrite/analysis/declared_names.h"

#include "llvm/ADT/StringExtras.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {

using namespace clang;

namespace {

using Declarations = std::vector<const NamedDecl*>;

// The template to which an alias template only hands its parameters on. Null
// if it does more.
const TemplateDecl* ForwardedTemplate(const TypeAliasTemplateDecl& alias) {
  const auto* type = alias.getTemplatedDecl()
                         ->getUnderlyingType()
                         ->getAs<TemplateSpecializationType>();
  const TemplateParameterList& own = *alias.getTemplateParameters();
  const TemplateDecl* target =
      type != nullptr ? type->getTemplateName().getAsTemplateDecl() : nullptr;
  if (target == nullptr || type->template_arguments().size() != own.size() ||
      own.getMinRequiredArguments() != own.size())
    return nullptr;
  for (const auto& [index, argument] :
       llvm::enumerate(type->template_arguments())) {
    const auto* parameter =
        argument.getKind() == TemplateArgument::Type &&
                !argument.getAsType().hasQualifiers()
            ? argument.getAsType()->getAs<TemplateTypeParmType>()
            : nullptr;
    if (parameter == nullptr || parameter->getIndex() != index) return nullptr;
  }
  return target;
}

const NamedDecl& BehindAliases(const NamedDecl& found) {
  const NamedDecl& target = *found.getUnderlyingDecl();
  if (const auto* alias = dyn_cast<TypeAliasTemplateDecl>(&target)) {
    const TemplateDecl* forwarded = ForwardedTemplate(*alias);
    return forwarded != nullptr ? BehindAliases(*forwarded) : target;
  }
  const auto* alias = dyn_cast<TypedefNameDecl>(&target);
  if (alias == nullptr || alias->getUnderlyingType().hasQualifiers())
    return target;
  const QualType type = alias->getUnderlyingType();
  if (const auto* inner = type->getAs<TypedefType>())
    return BehindAliases(*inner->getDecl());
  const TagDecl* tag = type->getAsTagDecl();
  return tag != nullptr && !isa<ClassTemplateSpecializationDecl>(tag) ? *tag
                                                                      : target;
}

std::string MeaningOf(const NamedDecl& target) {
  if (const auto* alias = dyn_cast<TypedefNameDecl>(&target))
    return alias->getUnderlyingType().getCanonicalType().getAsString();
  const FunctionDecl* function = target.getAsFunction();
  return QualifiedName(target) +
         (function != nullptr
              ? " " + function->getType().getCanonicalType().getAsString()
              : "");
}

// As the compiler looks up `scope::word`.
Declarations Members(const DeclContext& scope, IdentifierInfo* word,
                     llvm::SmallPtrSetImpl<const DeclContext*>* seen) {
  Declarations found;
  if (!seen->insert(scope.getPrimaryContext()).second) return found;
  for (const NamedDecl* each : scope.getPrimaryContext()->lookup(word)) {
    if (!isa<UsingDecl>(each)) found.push_back(each);
  }
  if (!found.empty()) return found;
  for (const UsingDirectiveDecl* directive :
       scope.getPrimaryContext()->using_directives())
    llvm::append_range(
        found, Members(*directive->getNominatedNamespace(), word, seen));
  return found;
}

Declarations Find(StringRef name, ASTContext& ast) {
  const DeclContext* scope = ast.getTranslationUnitDecl();
  Declarations found;
  for (const StringRef word : llvm::split(name, "::")) {
    if (scope == nullptr) return {};
    llvm::SmallPtrSet<const DeclContext*, 4> seen;
    found = Members(*scope, &ast.Idents.get(word), &seen);
    scope = found.empty() ? nullptr
                          : dyn_cast<DeclContext>(&BehindAliases(*found[0]));
  }
  return found;
}

std::string HeaderOf(const NamedDecl& declaration) {
  const NamedDecl* home = &declaration;
  if (const auto* pattern = dyn_cast<ClassTemplateDecl>(home))
    home = pattern->getTemplatedDecl();
  // Many headers declare a class that one defines.
  if (const auto* tag = dyn_cast<TagDecl>(home);
      tag != nullptr && tag->getDefinition() != nullptr)
    home = tag->getDefinition();
  const SourceManager& sources = home->getASTContext().getSourceManager();
  return RealPathOf(
      sources, sources.getFileID(sources.getExpansionLoc(home->getLocation())));
}

}  // namespace

void LookUpNames(const std::vector<std::string>& names, Unit* unit) {
  for (const std::string& name : names) {
    const Declarations found = Find(name, unit->ast());
    if (found.empty()) continue;
    const NamedDecl& target = BehindAliases(*found.front());
    DeclaredName& declared = unit->facts().names[name] = {
        {}, QualifiedName(target), HeaderOf(target), HeaderOf(*found.front())};
    for (const NamedDecl* each : found)
      declared.meanings.insert(MeaningOf(BehindAliases(*each)));
  }
}

}  // namespace fluid2phi
