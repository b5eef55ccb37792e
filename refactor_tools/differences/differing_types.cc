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

const std::vector<NestedType>& DifferingTypes::NestedIn(QualType type) {
  const Type* plain = type.isNull() ? nullptr
                                    : type.getNonReferenceType()
                                          .getCanonicalType()
                                          ->getBaseElementTypeUnsafe();
  // The entry is there at once, for a class that holds a list of itself.
  const auto [entry, is_new] = nested_types_.try_emplace(plain);
  const TagDecl* tag = plain != nullptr ? plain->getAsTagDecl() : nullptr;
  if (!is_new || tag == nullptr) return entry->second;
  std::vector<NestedType> nested_types;
  const Differing kind = KindOf(QualType(plain, 0));
  const auto* record = dyn_cast<CXXRecordDecl>(tag);
  if (kind != Differing::kNone) {
    nested_types.push_back({tag, kind});
  } else if (record != nullptr && unit_.IsUsers(*record)) {
    if (record->hasDefinition() && !record->isLambda())
      AddMembers(*record->getDefinition(), &nested_types);
  } else if (const auto* holder =
                 dyn_cast<ClassTemplateSpecializationDecl>(tag)) {
    AddArguments(*holder, &nested_types);
  }
  return entry->second = std::move(nested_types);
}

void DifferingTypes::AddMembers(const CXXRecordDecl& record,
                                std::vector<NestedType>* nested_types) {
  // A constructor that the user wrote is judged where it is defined.
  const bool is_automatic = !record.hasUserProvidedDefaultConstructor();
  for (const CXXBaseSpecifier& base : record.bases()) {
    for (NestedType nested : NestedIn(base.getType())) {
      nested.is_defaulted &= is_automatic;
      nested_types->push_back(nested);
    }
  }
  for (const FieldDecl* field : record.fields()) {
    if (field->getType()->isReferenceType()) continue;
    for (NestedType nested : NestedIn(field->getType())) {
      if (nested.field == nullptr) nested.field = field;
      nested.is_defaulted &= is_automatic && !field->hasInClassInitializer();
      nested.is_key = false;
      nested_types->push_back(nested);
    }
  }
}

void DifferingTypes::AddArguments(const ClassTemplateSpecializationDecl& holder,
                                  std::vector<NestedType>* nested_types) {
  const StringRef name = holder.getName();
  const bool is_record =
      llvm::is_contained({"pair", "tuple", "array", "atomic"}, name);
  const bool has_keys = name.ends_with("map") || name.ends_with("set");
  bool is_first = true;
  for (const QualType type : TypesAmong(holder.getTemplateArgs().asArray())) {
    for (NestedType nested : NestedIn(type)) {
      nested.is_key |= has_keys && is_first;
      nested.is_referred_to |=
          type->isReferenceType() && !type->getPointeeType().isConstQualified();
      nested.is_inline &= is_record || name == "optional" || name == "variant";
      nested.is_defaulted &= is_record || (name == "variant" && is_first);
      nested_types->push_back(nested);
    }
    is_first = false;
  }
}

QualType Pointee(QualType type) {
  return !type.isNull() && type->isPointerType() ? type->getPointeeType()
                                                 : type;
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
  for (const auto* written :
       AllIn<Expr>(pattern != nullptr ? pattern->getBody() : nullptr))
    is_fixed &=
        !written->isTypeDependent() || written->getSourceRange() != range;
  return is_fixed;
}

}  // namespace fluid2phi
