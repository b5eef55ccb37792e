#include "syntax/ast_queries.h"

#include "api/rules.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "syntax/invocation.h"

namespace fluid2phi {

using namespace clang;

namespace {

const CXXRecordDecl* RecordOf(QualType type) {
  if (type.isNull()) return nullptr;
  type = type.getNonReferenceType();
  return (type->isPointerType() ? type->getPointeeType() : type)
      ->getAsCXXRecordDecl();
}

// From the built-in table, since a user's rule cannot change what phi has.
const std::string& PhiNameOf(StringRef name) {
  return BuiltInRules().Find("paddle::" + name.str())->to;
}

bool HasName(const NamedDecl& declaration, StringRef name) {
  return declaration.getIdentifier() != nullptr &&
         name.ends_with(declaration.getName()) &&
         QualifiedName(declaration) ==
             (name.starts_with("phi::") || name.starts_with("common::")
                  ? ""
                  : "paddle::") +
                 name.str();
}

// Only a Compute that is defined in its class counts, so that no other
// declaration can disagree.
bool AlwaysTakesCpuContext(const FunctionDecl& function) {
  const auto* body = dyn_cast_or_null<CompoundStmt>(function.getBody());
  if (body == nullptr || function.isOutOfLine() ||
      !function.doesThisDeclarationHaveABody() ||
      !isa<CXXMethodDecl>(function) || function.getNameAsString() != "Compute")
    return false;
  return llvm::any_of(body->body(), [](const Stmt* statement) {
    const VarDecl* variable = SoleVariableOf(statement);
    const std::optional<Call> call =
        variable != nullptr ? AsCall(Strip(variable->getInit())) : std::nullopt;
    return call && call->name == "device_context" &&
           IsEitherClass(call->TypeArgument(), "platform::CPUDeviceContext");
  });
}

const CXXRecordDecl* FindBase(const CXXRecordDecl& record, StringRef name) {
  if (HasName(record, name)) return &record;
  if (!record.hasDefinition()) return nullptr;
  for (const CXXBaseSpecifier& base : record.bases()) {
    const CXXRecordDecl* parent = base.getType()->getAsCXXRecordDecl();
    if (const CXXRecordDecl* found =
            parent != nullptr ? FindBase(*parent, name) : nullptr)
      return found;
  }
  return nullptr;
}

// From the constructor's context. If another file defines it, that is assumed.
bool IsSetByConstructor(const FieldDecl& field, const CXXRecordDecl& record) {
  return llvm::any_of(record.ctors(), [&field](const CXXConstructorDecl* each) {
    if (ContextParameter(*each) == nullptr) return false;
    const auto* defined =
        cast_or_null<CXXConstructorDecl>(PatternOf(*each).getDefinition());
    return defined == nullptr ||
           llvm::any_of(defined->inits(), [&](const CXXCtorInitializer* entry) {
             return entry->isWritten() && entry->getMember() != nullptr &&
                    entry->getMember()->getDeclName() == field.getDeclName();
           });
  });
}

// As helpers in operator trees name the parameter.
bool NamesDeviceContext(const NamedDecl& parameter) {
  const StringRef name = parameter.getName();
  return isa<TemplateTypeParmDecl>(parameter) &&
         (name.ends_with("Context") || name.ends_with("Ctx") ||
          name == "Place");
}

}  // namespace

std::string RealPathOf(const SourceManager& sources, FileID file) {
  const OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
  llvm::SmallString<256> path;
  if (!entry || llvm::sys::fs::real_path(entry->getName(), path)) return "";
  return path.str().str();
}

std::string QualifiedName(const NamedDecl& declaration) {
  std::string name = declaration.getNameAsString();
  for (const DeclContext* scope = declaration.getDeclContext();
       scope != nullptr; scope = scope->getParent()) {
    const auto* named = dyn_cast<NamedDecl>(scope);
    if (named == nullptr || named->getDeclName().isEmpty() ||
        scope->isTransparentContext() || scope->isInlineNamespace()) {
      continue;
    }
    name.insert(0, named->getNameAsString() + "::");
  }
  return name;
}

Entity EntityOf(const NamedDecl& declaration) {
  const NamedDecl* top = &declaration;
  while (const auto* outer = dyn_cast<NamedDecl>(top->getDeclContext())) {
    if (isa<NamespaceDecl>(outer)) break;
    top = outer;
  }
  if (!top->getDeclName().isEmpty())
    return {Entity::Kind::kDeclaration, QualifiedName(*top)};
  return {Entity::Kind::kUnnamed, top->getLocation().printToString(
                                      top->getASTContext().getSourceManager())};
}

const Decl& FirstDeclaration(const Decl& declaration) {
  if (const auto* record =
          dyn_cast<CXXRecordDecl>(declaration.getDeclContext()))
    return FirstDeclaration(*record);
  if (const auto* special =
          dyn_cast<ClassTemplateSpecializationDecl>(&declaration)) {
    return FirstDeclaration(*special->getSpecializedTemplate());
  }
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  if (function != nullptr && function->getPrimaryTemplate() != nullptr) {
    return FirstDeclaration(*function->getPrimaryTemplate());
  }
  return isa<TypedefNameDecl, TypeAliasTemplateDecl>(declaration)
             ? declaration
             : *declaration.getCanonicalDecl();
}

std::vector<std::string> PortNamespaces(const DeclContext& context) {
  std::vector<std::string> path;
  for (const DeclContext* scope = &context; scope != nullptr;
       scope = scope->getParent()) {
    if (const auto* space = dyn_cast<NamespaceDecl>(scope))
      path.insert(path.begin(), space->getNameAsString());
  }
  return PortNamespaces(std::move(path));
}

std::vector<std::string> PortNamespaces(std::vector<std::string> path) {
  // Inside the port's own, a namespace phi would hide the real one.
  if (path.empty() || (path.front() != "paddle" && path.front() != "phi"))
    return path;
  path.erase(
      path.begin(),
      path.begin() + (path.size() > 1 && path[1] == "operators" ? 2 : 1));
  return path;
}

std::string PortQualifier(const DeclContext& context) {
  std::string qualifier;
  for (const std::string& name : PortNamespaces(context))
    qualifier += name.empty() ? "" : name + "::";
  return qualifier;
}

bool IsClass(QualType type, StringRef name) {
  const CXXRecordDecl* record = RecordOf(type);
  return record != nullptr && HasName(*record, name);
}

bool DerivesFrom(const CXXRecordDecl& record, StringRef name) {
  return FindBase(record, name) != nullptr;
}

bool DerivesFrom(QualType type, StringRef name) {
  const CXXRecordDecl* record = RecordOf(type);
  return record != nullptr && DerivesFrom(*record, name);
}

bool IsEitherClass(QualType type, StringRef name) {
  return IsClass(type, name) || IsClass(type, PhiNameOf(name));
}

bool DerivesFromEither(QualType type, StringRef name) {
  return DerivesFrom(type, name) || DerivesFrom(type, PhiNameOf(name));
}

const ParmVarDecl* ContextParameter(const FunctionDecl& function) {
  // A template parameter that happens to be a context does not count.
  const FunctionDecl* written = &PatternOf(function);
  if (written->getNumParams() != function.getNumParams()) return nullptr;
  for (unsigned i = 0; i < function.getNumParams(); ++i) {
    const QualType type = written->getParamDecl(i)->getType();
    if (IsClass(type, "framework::ExecutionContext") ||
        IsClass(type, "framework::InferShapeContext"))
      return function.getParamDecl(i);
  }
  return nullptr;
}

const FieldDecl* StoredContext(const RecordDecl& record) {
  const auto* owner = dyn_cast<CXXRecordDecl>(&record);
  if (owner == nullptr || owner->isLambda()) return nullptr;
  const auto found =
      llvm::find_if(record.fields(), [owner](const FieldDecl* field) {
        return IsClass(field->getType(), "framework::ExecutionContext") &&
               (field->getType()->isReferenceType() ||
                IsSetByConstructor(*field, *owner));
      });
  return found == record.field_end() ? nullptr : *found;
}

const FieldDecl* StoredContext(const FunctionDecl& method) {
  const auto* record = dyn_cast<RecordDecl>(method.getDeclContext());
  return record != nullptr ? StoredContext(*record) : nullptr;
}

bool IsFollowedContext(const Expr* context) {
  context = Strip(context);
  if (const auto* unary = dyn_cast<UnaryOperator>(context))
    return IsFollowedContext(unary->getSubExpr());
  if (const auto* access = dyn_cast<MemberExpr>(context)) {
    const auto* field = dyn_cast<FieldDecl>(access->getMemberDecl());
    return field != nullptr && field == StoredContext(*field->getParent()) &&
           isa<CXXThisExpr>(Strip(access->getBase()));
  }
  const VarDecl* variable = NamedVariable(context);
  const auto* function =
      variable != nullptr && variable->hasLocalStorage()
          ? dyn_cast<FunctionDecl>(variable->getDeclContext())
          : nullptr;
  if (function == nullptr) return false;
  if (isa<ParmVarDecl>(variable))
    return variable == ContextParameter(*function);
  const Expr* value = Constants(*function).InitialValue(*variable);
  return value != nullptr && NamedVariable(value) != variable &&
         IsFollowedContext(value);
}

ContextType ContextTypeOf(const FunctionDecl& function) {
  std::vector<const TemplateParameterList*> lists = {
      function.getDescribedTemplateParams()};
  for (unsigned i = 0; i < function.getNumTemplateParameterLists(); ++i)
    lists.push_back(function.getTemplateParameterList(i));
  std::vector<TemplateArgument> arguments;
  if (const auto* list = function.getTemplateSpecializationArgs())
    arguments = list->asArray().vec();
  if (const auto* record = dyn_cast<CXXRecordDecl>(function.getDeclContext())) {
    lists.push_back(record->getDescribedTemplateParams());
    if (const auto* special = dyn_cast<ClassTemplateSpecializationDecl>(record))
      llvm::append_range(arguments, special->getTemplateArgs().asArray());
  }
  for (const TemplateParameterList* list : lists) {
    if (list == nullptr) continue;
    const auto* found = llvm::find_if(
        *list, [](const NamedDecl* each) { return NamesDeviceContext(*each); });
    if (found != list->end())
      return {ContextType::Kind::kTemplateParameter,
              (*found)->getNameAsString()};
  }
  for (const TemplateArgument& argument : arguments) {
    if (argument.getKind() != TemplateArgument::Type) continue;
    if (IsEitherClass(argument.getAsType(), "platform::CPUDeviceContext"))
      return ContextType::Of(Backend::kCpu);
    if (IsEitherClass(argument.getAsType(), "platform::CUDADeviceContext"))
      return ContextType::Of(Backend::kGpu);
  }
  return AlwaysTakesCpuContext(function) ? ContextType::Of(Backend::kCpu)
                                         : ContextType();
}

std::string FunctionKey(const FunctionDecl& function) {
  const SourceManager& sources = function.getASTContext().getSourceManager();
  const auto home_of = [&sources](const Decl& declaration) {
    return RealPathOf(
        sources,
        sources.getFileID(sources.getExpansionLoc(declaration.getLocation())));
  };
  // What the methods read from a stored context, the constructor is given.
  if (isa<CXXConstructorDecl>(function) ||
      (ContextParameter(function) == nullptr &&
       StoredContext(function) != nullptr)) {
    const CXXRecordDecl& record = *cast<CXXMethodDecl>(function).getParent();
    return QualifiedName(record) + " constructed in " +
           home_of(FirstDeclaration(record));
  }
  // The runtime's two virtual functions do not tie their overriders together.
  const bool is_entry =
      llvm::is_contained({"Compute", "InferShape"}, function.getNameAsString());
  const FunctionDecl* root = is_entry ? &function : &FirstOverridden(function);
  const ParmVarDecl* context = ContextParameter(*root);
  const bool infers =
      context != nullptr &&
      IsClass(context->getType(), "framework::InferShapeContext");
  return QualifiedName(*root) + (infers ? " for shapes in " : " in ") +
         home_of(FirstDeclaration(*root));
}

const CXXMethodDecl* FindMethod(const CXXRecordDecl& record, StringRef name) {
  for (const CXXMethodDecl* method : record.methods()) {
    if (method->getNameAsString() == name && method->isVirtual()) {
      return cast_or_null<CXXMethodDecl>(method->getDefinition());
    }
  }
  for (const CXXBaseSpecifier& base : record.bases()) {
    if (const CXXMethodDecl* method =
            FindMethod(*base.getType()->getAsCXXRecordDecl(), name))
      return method;
  }
  return nullptr;
}

QualType FirstTemplateArgument(const CXXRecordDecl& record, StringRef name) {
  const auto* base =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(FindBase(record, name));
  return base != nullptr ? base->getTemplateArgs()[0].getAsType() : QualType();
}

std::string DataTypeName(QualType type, const ASTContext& ast) {
  if (type.isNull() || type->isDependentType() || type->isEnumeralType())
    return "";
  if (type->isBooleanType()) return "bool";
  if (type->isArithmeticType()) {
    const char* kind = type->isFloatingType()        ? "float"
                       : type->isSignedIntegerType() ? "int"
                                                     : "uint";
    return kind + std::to_string(ast.getTypeSize(type));
  }
  if (IsEitherClass(type, "platform::float16")) return "float16";
  if (IsEitherClass(type, "platform::bfloat16")) return "bfloat16";
  if (!IsEitherClass(type, "platform::complex")) return "";
  const auto& complex = cast<ClassTemplateSpecializationDecl>(*RecordOf(type));
  return "complex" +
         std::to_string(
             2 * ast.getTypeSize(complex.getTemplateArgs()[0].getAsType()));
}

bool IsStdVector(QualType type) {
  const CXXRecordDecl* record =
      type.getNonReferenceType()->getAsCXXRecordDecl();
  return isa_and_nonnull<ClassTemplateSpecializationDecl>(record) &&
         record->isInStdNamespace() && record->getName() == "vector";
}

QualType ElementOfVector(QualType vector) {
  return cast<ClassTemplateSpecializationDecl>(
             vector.getNonReferenceType()->getAsCXXRecordDecl())
      ->getTemplateArgs()[0]
      .getAsType();
}

AttributeType AttributeTypeOf(QualType type, const ASTContext& ast) {
  using Element = AttributeType::Element;
  if (type.isNull() || type->isReferenceType()) return {};
  if (IsStdVector(type))
    return AttributeTypeOf(ElementOfVector(type), ast).List();
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record != nullptr && record->isInStdNamespace() &&
      record->getName() == "basic_string")
    return {Element::kString};
  return {llvm::StringSwitch<Element>(DataTypeName(type, ast))
              .Case("bool", Element::kBool)
              .Case("int32", Element::kInt)
              .Case("int64", Element::kInt64)
              .Case("float32", Element::kFloat)
              .Case("float64", Element::kDouble)
              .Default(Element::kUnknown)};
}

const Expr* Strip(const Expr* expression) {
  while (expression != nullptr) {
    const Expr* inner = expression->IgnoreImplicit()->IgnoreParens();
    if (const auto* copy = dyn_cast<CXXConstructExpr>(inner)) {
      if (copy->getNumArgs() == 1 &&
          copy->getConstructor()->isCopyOrMoveConstructor() &&
          copy->getParenOrBraceRange().isInvalid()) {
        inner = copy->getArg(0);
      }
    }
    if (inner == expression) break;
    expression = inner;
  }
  return expression;
}

SourceRange WithOuterTemplates(const Decl& declaration) {
  SourceRange range = declaration.getSourceRange();
  const FunctionDecl* function = declaration.getAsFunction();
  if (function != nullptr && function->getNumTemplateParameterLists() > 0)
    range.setBegin(function->getTemplateParameterList(0)->getTemplateLoc());
  return range;
}

bool IsCompiledOnce(const Decl& declaration) {
  if (declaration.isTemplated()) return false;
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
    return function->isThisDeclarationADefinition() && !function->isInlined() &&
           function->isExternallyVisible();
  }
  if (const auto* variable = dyn_cast<VarDecl>(&declaration)) {
    return variable->isThisDeclarationADefinition() !=
               VarDecl::DeclarationOnly &&
           !variable->isInline() && variable->isExternallyVisible();
  }
  return false;
}

bool IsDefinedElsewhere(const FunctionDecl& function) {
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  return !function.isDefined() && !function.isPureVirtual() &&
         !function.isDefaulted() &&
         (pattern == nullptr || !pattern->isDefined());
}

const VarDecl* NamedVariable(const Expr* expression) {
  const auto* reference = dyn_cast_or_null<DeclRefExpr>(Strip(expression));
  return reference != nullptr ? dyn_cast<VarDecl>(reference->getDecl())
                              : nullptr;
}

void ForEachStatement(const Stmt* root,
                      const std::function<void(const Stmt&)>& visit) {
  if (root == nullptr) return;
  visit(*root);
  for (const Stmt* child : root->children()) ForEachStatement(child, visit);
}

void ForEachCallee(const FunctionDecl& function,
                   const std::function<bool(const FunctionDecl&)>& follows,
                   const std::function<void(const FunctionDecl&)>& visit) {
  llvm::SetVector<const FunctionDecl*> reached;
  reached.insert(&function);
  for (size_t next = 0; next < reached.size(); ++next) {
    visit(*reached[next]);
    for (const auto* call : AllIn<CallExpr>(reached[next]->getBody())) {
      const FunctionDecl* callee = call->getDirectCallee();
      if (callee != nullptr && callee->getDefinition() != nullptr &&
          follows(*callee))
        reached.insert(callee->getDefinition());
    }
  }
}

QualType Call::TypeArgument() const {
  if (template_arguments.empty() ||
      template_arguments[0].getArgument().getKind() != TemplateArgument::Type)
    return {};
  return template_arguments[0].getArgument().getAsType();
}

const Expr* Call::SmartPointer() const {
  const auto* through = dyn_cast<CXXOperatorCallExpr>(object->IgnoreImpCasts());
  return through != nullptr && through->getOperator() == OO_Arrow
             ? through->getArg(0)
             : nullptr;
}

SourceRange Call::ObjectRange() const {
  return (SmartPointer() != nullptr ? SmartPointer() : object)
      ->getSourceRange();
}

const VarDecl* SoleVariableOf(const Stmt* statement) {
  const auto* declaration = dyn_cast_or_null<DeclStmt>(statement);
  return declaration != nullptr && declaration->isSingleDecl()
             ? dyn_cast<VarDecl>(declaration->getSingleDecl())
             : nullptr;
}

std::optional<Call> AsCall(const Stmt* statement) {
  const auto* expression = dyn_cast_or_null<CallExpr>(statement);
  if (expression == nullptr) return std::nullopt;
  Call call{expression};
  for (const Expr* argument : expression->arguments()) {
    if (!isa<CXXDefaultArgExpr>(argument)) call.arguments.push_back(argument);
  }
  const auto member = [&call](const auto* access, const Expr* object) {
    call.object = object;
    call.arrow = access->isArrow();
    call.name = access->getMemberNameInfo().getAsString();
    call.template_arguments = access->template_arguments();
  };
  const Expr* callee = expression->getCallee()->IgnoreParenImpCasts();
  if (const auto* resolved = dyn_cast<MemberExpr>(callee)) {
    member(resolved, resolved->getBase());
  } else if (const auto* overloaded = dyn_cast<UnresolvedMemberExpr>(callee)) {
    member(overloaded,
           overloaded->isImplicitAccess() ? nullptr : overloaded->getBase());
  } else if (const auto* dependent =
                 dyn_cast<CXXDependentScopeMemberExpr>(callee)) {
    member(dependent,
           dependent->isImplicitAccess() ? nullptr : dependent->getBase());
  } else if (isa<CXXOperatorCallExpr>(expression) &&
             isa_and_nonnull<CXXMethodDecl>(expression->getDirectCallee())) {
    call.object = call.arguments.front();
    call.arguments.erase(call.arguments.begin());
    call.name = expression->getDirectCallee()->getNameAsString();
  } else if (const auto* function = dyn_cast<DeclRefExpr>(callee)) {
    call.name = QualifiedName(*function->getDecl());
    call.template_arguments = function->template_arguments();
  }
  return call;
}

bool ContainsStatement(const Stmt* root,
                       llvm::function_ref<bool(const Stmt&)> test) {
  return root != nullptr &&
         (test(*root) ||
          llvm::any_of(root->children(), [test](const Stmt* child) {
            return ContainsStatement(child, test);
          }));
}

DeclContext::lookup_result LookUp(StringRef qualified_name, ASTContext& ast) {
  const DeclContext* scope = ast.getTranslationUnitDecl();
  DeclContext::lookup_result found;
  for (const StringRef part : llvm::split(qualified_name, "::")) {
    if (scope == nullptr) return {};
    found = scope->lookup(&ast.Idents.get(part));
    scope = found.empty()
                ? nullptr
                : dyn_cast<DeclContext>(found.front()->getUnderlyingDecl());
  }
  return found;
}

SourceRange TemplateMemberRange(const MemberExpr& access) {
  return {access.hasTemplateKeyword() ? access.getTemplateKeywordLoc()
                                      : access.getMemberLoc(),
          access.getRAngleLoc()};
}

std::vector<Call> CallsIn(const Stmt* root) {
  std::vector<Call> calls;
  for (const auto* call : AllIn<CallExpr>(root)) calls.push_back(*AsCall(call));
  return calls;
}

const FunctionDecl* CalleeOf(const Stmt& statement) {
  const auto* call = dyn_cast<CallExpr>(&statement);
  return call != nullptr ? call->getDirectCallee() : nullptr;
}

const FunctionDecl& AsWritten(const FunctionDecl& function) {
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  return pattern != nullptr ? *pattern : function;
}

bool IsEnum(QualType type, StringRef name) {
  const auto* enumeration = type->getAs<EnumType>();
  return enumeration != nullptr &&
         QualifiedName(*enumeration->getDecl()) == name;
}

std::vector<QualType> TypesAmong(ArrayRef<TemplateArgument> arguments) {
  std::vector<QualType> types;
  for (const TemplateArgument& each : arguments) {
    if (each.getKind() == TemplateArgument::Type)
      types.push_back(each.getAsType());
    if (each.getKind() == TemplateArgument::Pack)
      llvm::append_range(types, TypesAmong(each.pack_elements()));
  }
  return types;
}

const EnumConstantDecl* NamedEnumerator(const Expr* expression) {
  const auto* name = dyn_cast<DeclRefExpr>(Strip(expression));
  return name != nullptr ? dyn_cast<EnumConstantDecl>(name->getDecl())
                         : nullptr;
}

}  // namespace fluid2phi
