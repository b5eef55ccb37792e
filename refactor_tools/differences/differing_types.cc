#include "differences/differing_types.h"

#include "llvm/ADT/StringSwitch.h"

namespace fluid2phi {

using namespace clang;

Differing DifferingTypes::KindOf(QualType type) {
  const TagDecl* tag = type.isNull() ? nullptr : type->getAsTagDecl();
  if (tag == nullptr || tag->getIdentifier() == nullptr)
    return Differing::kNone;
  const auto [entry, is_new] = kinds_.try_emplace(tag);
  if (!is_new) return entry->second;
  const std::string name = QualifiedName(*tag);
  const Rule* rule = rules_.Find(name);
  const bool is_replaced = rule != nullptr && !rule->family.empty();
  return entry->second =
             llvm::StringSwitch<Differing>(name)
                 .Case("paddle::framework::proto::VarType::Type",
                       Differing::kDataType)
                 .Case("paddle::framework::DataLayout", Differing::kOtherEnum)
                 .Case("paddle::framework::DDim", Differing::kShape)
                 .Case("paddle::platform::Place", Differing::kPlace)
                 .Case("paddle::framework::Tensor", Differing::kBareTensor)
                 .Case("paddle::framework::LoDTensor", Differing::kLodTensor)
                 .Case("paddle::framework::SelectedRows", Differing::kRows)
                 .Cases("paddle::platform::float16",
                        "paddle::platform::bfloat16", Differing::kHalf)
                 .Default(!is_replaced    ? Differing::kNone
                          : tag->isEnum() ? Differing::kOtherEnum
                                          : Differing::kAlike);
}

const std::vector<Part>& DifferingTypes::PartsOf(QualType type) {
  const Type* plain = type.isNull() ? nullptr
                                    : type.getNonReferenceType()
                                          .getCanonicalType()
                                          ->getBaseElementTypeUnsafe();
  // The entry is there at once, for a class that holds a list of itself.
  const auto [entry, is_new] = parts_.try_emplace(plain);
  const TagDecl* tag = plain != nullptr ? plain->getAsTagDecl() : nullptr;
  if (!is_new || tag == nullptr) return entry->second;
  std::vector<Part> parts;
  const Differing kind = KindOf(QualType(plain, 0));
  const auto* record = dyn_cast<CXXRecordDecl>(tag);
  if (kind != Differing::kNone) {
    parts.push_back({tag, kind});
  } else if (record != nullptr && unit_.OriginOf(*record) == Origin::kUser) {
    if (record->hasDefinition() && !record->isLambda())
      AddMembers(*record->getDefinition(), &parts);
  } else if (const auto* holder =
                 dyn_cast<ClassTemplateSpecializationDecl>(tag)) {
    AddArguments(*holder, &parts);
  }
  return entry->second = std::move(parts);
}

void DifferingTypes::AddMembers(const CXXRecordDecl& record,
                                std::vector<Part>* parts) {
  // A constructor that the user wrote is judged where it is defined.
  const bool is_automatic = !record.hasUserProvidedDefaultConstructor();
  for (const CXXBaseSpecifier& base : record.bases()) {
    for (Part part : PartsOf(base.getType())) {
      part.is_defaulted &= is_automatic;
      parts->push_back(part);
    }
  }
  for (const FieldDecl* field : record.fields()) {
    if (field->getType()->isReferenceType()) continue;
    for (Part part : PartsOf(field->getType())) {
      if (part.field == nullptr) part.field = field;
      part.is_defaulted &= is_automatic && !field->hasInClassInitializer();
      part.is_key = false;
      parts->push_back(part);
    }
  }
}

void DifferingTypes::AddArguments(const ClassTemplateSpecializationDecl& holder,
                                  std::vector<Part>* parts) {
  const llvm::StringRef name = holder.getName();
  const bool is_record =
      llvm::is_contained({"pair", "tuple", "array", "atomic"}, name);
  const bool has_keys = name.ends_with("map") || name.ends_with("set");
  bool is_first = true;
  for (const QualType type : TypesAmong(holder.getTemplateArgs().asArray())) {
    for (Part part : PartsOf(type)) {
      part.is_key |= has_keys && is_first;
      part.is_referred_to |=
          type->isReferenceType() && !type->getPointeeType().isConstQualified();
      part.is_inline &= is_record || name == "optional" || name == "variant";
      part.is_defaulted &= is_record || (name == "variant" && is_first);
      parts->push_back(part);
    }
    is_first = false;
  }
}

QualType Pointee(QualType type) {
  return !type.isNull() && type->isPointerType() ? type->getPointeeType()
                                                 : type;
}

std::vector<QualType> TypesAmong(llvm::ArrayRef<TemplateArgument> arguments) {
  std::vector<QualType> types;
  for (const TemplateArgument& each : arguments) {
    if (each.getKind() == TemplateArgument::Type)
      types.push_back(each.getAsType());
    if (each.getKind() == TemplateArgument::Pack)
      llvm::append_range(types, TypesAmong(each.pack_elements()));
  }
  return types;
}

bool IsSpelledOut(QualType type) {
  const Type* written = type.getTypePtr();
  if (isa<SubstTemplateTypeParmType, DecltypeType>(written)) return false;
  if (const auto* special = dyn_cast<TemplateSpecializationType>(written))
    return llvm::all_of(TypesAmong(special->template_arguments()),
                        IsSpelledOut);
  if (isa<PointerType, ReferenceType>(written))
    return IsSpelledOut(written->getPointeeType());
  if (const auto* array = dyn_cast<ArrayType>(written))
    return IsSpelledOut(array->getElementType());
  const QualType next = written->getLocallyUnqualifiedSingleStepDesugaredType();
  return next.getTypePtr() == written || IsSpelledOut(next);
}

bool HasFixedType(const Expr& expression, const FunctionDecl* function) {
  const FunctionDecl* pattern =
      function != nullptr ? function->getTemplateInstantiationPattern()
                          : nullptr;
  const SourceRange range = expression.IgnoreParenImpCasts()->getSourceRange();
  bool is_fixed = true;
  ForEachStatement(pattern != nullptr ? pattern->getBody() : nullptr,
                   [&](const Stmt& statement) {
                     const auto* written = dyn_cast<Expr>(&statement);
                     is_fixed &= written == nullptr ||
                                 !written->isTypeDependent() ||
                                 written->getSourceRange() != range;
                   });
  return is_fixed;
}

}  // namespace fluid2phi
