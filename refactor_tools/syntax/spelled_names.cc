#include "syntax/spelled_names.h"

namespace fluid2phi {

using namespace clang;

bool IsRuntime(Origin origin) {
  return origin == Origin::kLegacy || origin == Origin::kPhi;
}

bool IsTopLevel(const Decl& declaration) {
  const DeclContext* scope = declaration.getDeclContext();
  return (isa<EnumDecl>(scope) ? scope->getParent() : scope)
      ->getRedeclContext()
      ->isFileContext();
}

bool IsNamedLikeInferMeta(const FunctionDecl& function) {
  return function.getIdentifier() != nullptr && IsTopLevel(function) &&
         (function.getName().contains("InferMeta") ||
          function.getName().contains("InferShape"));
}

bool IsSpelledAt(SourceLocation at, const NamedDecl& declaration, Unit* unit) {
  if (at.isInvalid() || declaration.getIdentifier() == nullptr) return false;
  llvm::SmallString<32> buffer;
  const SourceManager& sources = unit->sources();
  return Lexer::getSpelling(sources.getSpellingLoc(at), buffer, sources,
                            unit->ast().getLangOpts()) == declaration.getName();
}

std::pair<const NamedDecl*, SourceLocation> NameOf(TypeLoc type) {
  if (const auto tag = type.getAs<TagTypeLoc>())
    return {tag.getDecl(), tag.getNameLoc()};
  if (const auto alias = type.getAs<TypedefTypeLoc>())
    return {alias.getTypedefNameDecl(), alias.getNameLoc()};
  if (const auto used = type.getAs<UsingTypeLoc>())
    return {used.getFoundDecl(), used.getNameLoc()};
  const auto from_template =
      [](TemplateName name,
         SourceLocation at) -> std::pair<const NamedDecl*, SourceLocation> {
    if (const UsingShadowDecl* used = name.getAsUsingShadowDecl())
      return {used, at};
    return {name.getAsTemplateDecl(), at};
  };
  if (const auto special = type.getAs<TemplateSpecializationTypeLoc>()) {
    return from_template(special.getTypePtr()->getTemplateName(),
                         special.getTemplateNameLoc());
  }
  if (const auto deduced = type.getAs<DeducedTemplateSpecializationTypeLoc>()) {
    return from_template(deduced.getTypePtr()->getTemplateName(),
                         deduced.getTemplateNameLoc());
  }
  return {};
}

}  // namespace fluid2phi
