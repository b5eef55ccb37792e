#include "rewrite/analysis/families.h"

#include "llvm/ADT/bit.h"

namespace fluid2phi {

using namespace clang;

llvm::SmallVector<int, 4> Each(FamilySet families) {
  llvm::SmallVector<int, 4> indices;
  for (; families != 0; families &= families - 1)
    indices.push_back(llvm::countr_zero(families));
  return indices;
}

Families::Families(const Rules& rules)
    : rules_(rules), names_(NamesOf(Known()).begin(), NamesOf(Known()).end()) {
  for (const Rule& rule : rules.all()) {
    if (rule.family.empty()) continue;
    if (!llvm::is_contained(names_, rule.family)) names_.push_back(rule.family);
    if (rule.selects) selectors_ |= FamilySet{1} << IndexOf(rule.family);
  }
}

int Families::IndexOf(const std::string& family) const {
  // Families past the last bit share it, which only makes more uses change
  // together.
  constexpr int kLast = 63;
  return std::min<int>(llvm::find(names_, family) - names_.begin(), kLast);
}

const Rule* Families::RuleFor(const NamedDecl& declaration) const {
  if (declaration.getIdentifier() == nullptr ||
      rules_.Named(declaration.getName()).empty())
    return nullptr;
  const Rule* rule = rules_.Find(QualifiedName(declaration));
  return rule != nullptr && !rule->family.empty() ? rule : nullptr;
}

const Rule* Families::RuleFor(QualType type) const {
  if (type.isNull()) return nullptr;
  const TagDecl* tag =
      (type->isPointerType() || type->isReferenceType() ? type->getPointeeType()
                                                        : type)
          ->getAsTagDecl();
  return tag != nullptr ? RuleFor(*tag) : nullptr;
}

FamilySet Families::Own(const NamedDecl* declaration) const {
  const Rule* rule = declaration != nullptr ? RuleFor(*declaration) : nullptr;
  return rule != nullptr ? FamilySet{1} << IndexOf(rule->family) : 0;
}

FamilySet Families::In(QualType type) {
  if (type.isNull()) return 0;
  const Type* canonical = type.getCanonicalType().getTypePtr();
  const auto [entry, is_new] = known_.try_emplace(canonical, 0);
  if (!is_new) return entry->second;
  const FamilySet found = Compute(*canonical);
  return known_[canonical] = found;
}

FamilySet Families::In(ArrayRef<TemplateArgument> arguments) {
  FamilySet found = 0;
  for (const TemplateArgument& each : arguments) {
    if (each.getKind() == TemplateArgument::Type) found |= In(each.getAsType());
    if (each.getKind() == TemplateArgument::Integral)
      found |= In(each.getIntegralType());
    if (each.getKind() == TemplateArgument::Pack)
      found |= In(each.pack_elements());
  }
  return found;
}

FamilySet Families::In(const Expr& expression) {
  const auto* type_id = dyn_cast<CXXTypeidExpr>(&expression);
  if (type_id != nullptr && type_id->isTypeOperand())
    return In(type_id->getTypeOperandSourceInfo()->getType());
  return In(expression.getType());
}

FamilySet Families::Compute(const Type& type) {
  if (!type.getPointeeType().isNull()) return In(type.getPointeeType());
  if (const auto* array = dyn_cast<ArrayType>(&type))
    return In(array->getElementType());
  if (const auto* function = dyn_cast<FunctionProtoType>(&type)) {
    FamilySet found = In(function->getReturnType());
    for (const QualType parameter : function->param_types())
      found |= In(parameter);
    return found;
  }
  if (const auto* dependent = dyn_cast<TemplateSpecializationType>(&type)) {
    return Own(dependent->getTemplateName().getAsTemplateDecl()) |
           In(dependent->template_arguments());
  }
  const TagDecl* tag = type.getAsTagDecl();
  FamilySet found = Own(tag);
  // A class inside a template, as an iterator, has that template's arguments.
  for (; tag != nullptr; tag = dyn_cast<TagDecl>(tag->getDeclContext())) {
    if (const auto* special = dyn_cast<ClassTemplateSpecializationDecl>(tag))
      found |= In(special->getTemplateArgs().asArray());
  }
  return found;
}

int Families::IndexOf(Known family) const {
  return IndexOf(fluid2phi::NameOf(family));
}

}  // namespace fluid2phi
