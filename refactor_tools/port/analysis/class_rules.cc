#include "port/analysis/class_rules.h"

#include "port/analysis/variable_rules.h"

namespace fluid2phi {
namespace {

using namespace clang;

bool IsFrameworkBase(QualType type) {
  const auto* special = type->getAs<TemplateSpecializationType>();
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const NamedDecl* named =
      record != nullptr    ? static_cast<const NamedDecl*>(record)
      : special != nullptr ? special->getTemplateName().getAsTemplateDecl()
                           : nullptr;
  return named != nullptr &&
         llvm::is_contained(
             {"paddle::framework::OpKernel", "paddle::framework::OpKernelBase",
              "paddle::framework::OperatorWithKernel",
              "paddle::framework::InferShapeBase", "boost::static_visitor"},
             QualifiedName(*named));
}

bool IsOperatorClass(const CXXRecordDecl& record) {
  return DerivesFrom(record, "framework::OperatorWithKernel");
}

// With the comment that stands before it.
void Remove(const Decl& declaration, Unit* unit) {
  std::optional<Span> span = unit->PlainSpan(WithOuterTemplates(declaration));
  if (!span) return;
  const SourceText& text = unit->TextOf(span->file);
  span->range = text.WithSemicolon(span->range);
  if (declaration.getLexicalDeclContext()->isRecord())
    span->range.begin = text.CommentsBefore(span->range.begin).begin;
  unit->AddEdit(*span, "");
}

// A class with data of its own needs its constructor, and so cannot be carried.
bool ServesOnlyFramework(const CXXMethodDecl& method) {
  if (isa<CXXConstructorDecl>(method)) return method.getParent()->field_empty();
  const ParmVarDecl* context = ContextParameter(method);
  return IsClass(method.getReturnType(), "framework::OpKernelType") ||
         IsClass(method.getReturnType(), "phi::KernelKey") ||
         (context != nullptr && !method.isStatic() &&
          IsClass(context->getType(), "framework::ExecutionContext"));
}

// A visitor's overload for what a port is never given.
bool VisitsTensorArray(const CXXMethodDecl& method) {
  return method.getOverloadedOperator() == OO_Call &&
         method.getNumParams() == 1 &&
         TensorKindOf(
             method.getParamDecl(0)->getType().getNonReferenceType()) ==
             TensorKind::kArray &&
         llvm::any_of(
             method.getParent()->methods(), [](const CXXMethodDecl* other) {
               return other->getOverloadedOperator() == OO_Call &&
                      other->getNumParams() == 1 &&
                      TensorKindOf(other->getParamDecl(0)->getType()) ==
                          TensorKind::kRows;
             });
}

bool IsEntry(const CXXMethodDecl& method) {
  if (!method.isVirtual()) return false;
  const std::string name = method.getNameAsString();
  const CXXRecordDecl& record = *method.getParent();
  return (name == "Compute" &&
          DerivesFrom(record, "framework::OpKernelBase")) ||
         (name == "InferShape" && IsOperatorClass(record)) ||
         (name == "operator()" &&
          DerivesFrom(record, "framework::InferShapeBase"));
}

void OpenEntry(const CXXMethodDecl& method, Unit* unit) {
  for (const Attr* attribute : method.attrs()) {
    if (isa<OverrideAttr, FinalAttr>(attribute))
      unit->Replace(attribute->getLocation(), "");
  }
  Span start = unit->ExpandedSpan(method.getBeginLoc());
  start.range.end = start.range.begin;
  if (method.getAccess() != AS_public && !start.file.empty())
    unit->AddEdit(start, "public: ");
}

// Nothing for a method that may be called without being named.
std::optional<Entity> MethodEntity(const Decl& declaration) {
  const auto* method =
      dyn_cast_or_null<CXXMethodDecl>(declaration.getAsFunction());
  if (method == nullptr || method->getIdentifier() == nullptr ||
      method->isVirtual() || method->getName() == "Compute" ||
      method->getName() == "apply")
    return std::nullopt;
  return Entity{Entity::Kind::kMethod, QualifiedName(*method)};
}

}  // namespace

void NoteMethod(const FunctionDecl& function, Unit* unit) {
  const std::optional<Entity> entity = MethodEntity(function);
  if (!entity || function.isOutOfLine() ||
      function.getTemplateInstantiationPattern() != nullptr ||
      !function.hasBody())
    return;
  const Decl* whole = function.getDescribedFunctionTemplate();
  if (const std::optional<Span> span = unit->PlainSpan(
          (whole != nullptr ? whole : &function)->getSourceRange()))
    unit->facts()
        .files[span->file]
        .methods[unit->TextOf(span->file).WithSemicolon(span->range)] = *entity;
}

void NoteUseOfMethod(SourceLocation at, const NamedDecl& member, Unit* unit) {
  const std::optional<Entity> entity = MethodEntity(member);
  if (entity && unit->IsUsers(member)) unit->Annotate(at, UsesEntity{*entity});
}

void PortClass(const CXXRecordDecl& record, Unit* unit) {
  if (!record.isThisDeclarationADefinition()) return;
  if (record.getNumBases() == 1 &&
      IsFrameworkBase(record.bases_begin()->getType())) {
    if (std::optional<Span> base =
            unit->PlainSpan(record.bases_begin()->getSourceRange())) {
      base->range.begin =
          unit->TextOf(base->file).TokenBefore(base->range.begin).begin;
      unit->AddEdit(*base, "");
    }
  }
  for (const CXXMethodDecl* method : record.methods()) {
    if (IsEntry(*method)) OpenEntry(*method, unit);
  }
  if (!IsOperatorClass(record)) return;
  for (const Decl* member : record.decls()) {
    const auto* inherited = dyn_cast<UsingDecl>(member);
    if (inherited != nullptr && inherited->getDeclName().getNameKind() ==
                                    DeclarationName::CXXConstructorName)
      Remove(*member, unit);
  }
}

void PortMethod(const FunctionDecl& function, Unit* unit) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  if (method == nullptr || method->isImplicit() ||
      method->getTemplateInstantiationPattern() != nullptr)
    return;
  if ((IsOperatorClass(*method->getParent()) && ServesOnlyFramework(*method)) ||
      VisitsTensorArray(*method))
    Remove(*method, unit);
}

void DropForOtherDevice(const FunctionDecl& function, Unit* unit) {
  const TemplateArgumentList* arguments =
      function.getTemplateSpecializationArgs();
  if (arguments == nullptr ||
      function.getTemplateSpecializationKind() != TSK_ExplicitSpecialization)
    return;
  for (const TemplateArgument& argument : arguments->asArray()) {
    for (const char* place :
         {"platform::XPUPlace", "platform::NPUPlace",
          "platform::NPUPinnedPlace", "platform::MLUPlace"}) {
      if (argument.getKind() == TemplateArgument::Type &&
          IsClass(argument.getAsType(), place))
        Remove(function, unit);
    }
  }
}

}  // namespace fluid2phi
