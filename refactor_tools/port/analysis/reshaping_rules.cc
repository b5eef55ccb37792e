#include "port/analysis/reshaping_rules.h"

#include "api/headers.h"
#include "port/analysis/table_rows.h"
#include "port/analysis/variable_rules.h"
#include "syntax/call_template.h"
#include "syntax/device_contexts.h"
#include "syntax/edit_builder.h"
#include "syntax/spelled_names.h"

namespace fluid2phi {
namespace {

using namespace clang;

constexpr char kDataType[] = "paddle::framework::proto::VarType::Type";

bool HasDeviceContext(const FunctionDecl* function) {
  const ParmVarDecl* context =
      function != nullptr ? ContextParameter(*function) : nullptr;
  return context != nullptr &&
         IsClass(context->getType(), "framework::ExecutionContext");
}

// Past conversions, as to void*.
const Stmt* ConsumerOfValue(const Cursor& cursor) {
  int generations = 1;
  while (
      isa_and_nonnull<ParenExpr, ImplicitCastExpr>(cursor.Parent(generations)))
    ++generations;
  return cursor.Parent(generations);
}

// Such a call queues its writes, and does not keep its pointers.
bool IsLaunchOrCopy(const Stmt* statement) {
  const std::optional<Call> call = AsCall(statement);
  return call && (isa<CUDAKernelCallExpr>(statement) ||
                  llvm::is_contained(
                      {"cudaMemcpy", "cudaMemcpyAsync", "paddle::memory::Copy"},
                      call->name));
}

// The call that allocates on `place`, up to its template argument.
std::string AllocatorFor(const Expr* place, bool is_template, Cursor* cursor,
                         Replacement* edit) {
  const FunctionDecl* function = cursor->function;
  const Expr* value = function != nullptr && function->hasBody()
                          ? cursor->constants().Resolve(place)
                          : Strip(place);
  const auto hole = [edit](SourceRange kept) { return edit->Hole(kept); };
  const SourceLocation at = place->getBeginLoc();
  if (const auto context = value == Strip(place)
                               ? FindContextOnPlace(value, at, cursor, hole)
                               : FindContextOnPlace(value, at, cursor, nullptr))
    return context->Member("Alloc", is_template);
  const bool is_host =
      IsEitherClass(Strip(place)->getType(), "platform::CPUPlace") &&
      HasDeviceContext(function);
  if (!is_host) edit->includes.emplace_back(header::kSupport);
  const ContextAtHand context{
      is_host ? "dev_ctx" : "ContextOn(" + hole(place->getSourceRange()) + ")",
      /*may_be_dependent=*/true};
  return context.Member(is_host ? "HostAlloc" : "Alloc", is_template);
}

// Whether a tensor of this function may have a layout that phi's Alloc() and
// Copy() reject. One that is taken from another tensor is as good as an
// input's.
bool ChoosesLayout(const FunctionDecl* function) {
  return function != nullptr &&
         llvm::any_of(CallsIn(function->getBody()), [](const Call& call) {
           if (call.name != "set_layout" || call.arguments.size() != 1)
             return false;
           const auto source = AsCall(Strip(call.arguments[0]));
           return !source || source->name != "layout";
         });
}

// An attribute's number may be no type at all, which phi's Alloc() accepts.
bool IsExistingType(const Expr* type) {
  const std::optional<Call> source = AsCall(Strip(type));
  return (source && source->object != nullptr &&
          DerivesFromEither(source->object->getType(), "framework::Tensor")) ||
         NamedEnumerator(type) != nullptr;
}

void PortMutableData(const Call& call, Cursor* cursor) {
  const QualType first =
      call.expression->getDirectCallee()->getParamDecl(0)->getType();
  const bool has_dims =
      IsClass(first, "framework::DDim") || IsClass(first, "common::DDim");
  const bool has_dtype = call.template_arguments.empty();
  if (has_dtype && (call.arguments.size() < 2 ||
                    !call.arguments[1]->getType()->isEnumeralType()))
    return;

  Replacement edit{call.expression->getSourceRange()};
  const auto hole = [&edit](const Expr* kept) {
    return edit.Hole(kept->getSourceRange());
  };
  const std::string object = hole(call.object);
  std::string tensor = call.arrow ? object : "&" + object;
  if (has_dims) {
    const std::string resize =
        StrCat(object, call.access(), "Resize(", hole(call.arguments[0]), ")");
    if (isa_and_nonnull<CompoundStmt>(cursor->Consumer()) &&
        NamedVariable(call.object) != nullptr) {
      edit.text = resize + "; ";
    } else {
      tensor = "&" + resize;
    }
  }
  const size_t place = has_dims ? 1 : 0;
  if (ChoosesLayout(cursor->function) ||
      (has_dtype && !IsExistingType(call.arguments[1]))) {
    edit.text += "compat::Alloc";
    tensor = hole(call.arguments[place]) + ", " + tensor;
    edit.includes = {header::kTensorSupport};
  } else {
    edit.text += AllocatorFor(call.arguments[place], !has_dtype, cursor, &edit);
  }
  if (!has_dtype)
    edit.text +=
        "<" + edit.Hole(call.template_arguments[0].getSourceRange()) + ">";
  for (size_t i = place + 1; i < call.arguments.size(); ++i)
    tensor += ", " + hole(call.arguments[i]);
  edit.text += "(" + tensor + ")";
  cursor->unit.Replace(edit);
}

// Before 2.3, assigning a Tensor leaves the target's LoD as it was.
void PortTensorAssignment(const Call& call, Unit* unit) {
  const VarDecl* variable = NamedVariable(call.object);
  if (variable != nullptr && !variable->getType()->isReferenceType()) return;
  unit->Replace(
      call.expression->getSourceRange(), "compat::AssignKeepingLod($0, $1)",
      {call.object->getSourceRange(), call.arguments[0]->getSourceRange()},
      {NeedsInclude{header::kTensorSupport}});
}

// Paddle declares data<void>() and does not define it. A template's argument
// that is only sometimes void is left to be refused.
void PortUntypedData(const Call& call, Unit* unit) {
  const auto* access =
      dyn_cast<MemberExpr>(call.expression->getCallee()->IgnoreParenImpCasts());
  if (access == nullptr || call.TypeArgument().isNull() ||
      call.TypeArgument()->getAs<SubstTemplateTypeParmType>() != nullptr)
    return;
  unit->Replace(TemplateMemberRange(*access), "data");
}

// Paddle 2.2 had other values for these.
void PortHalfLimit(const Call& call, const FunctionDecl& callee, Unit* unit) {
  const QualType type = call.expression->getType();
  const bool is_brain = IsClass(type, "platform::bfloat16");
  if (!is_brain && !IsClass(type, "platform::float16")) return;
  const std::string name = QualifiedName(callee);
  const bool is_epsilon =
      name == "fluid2phi::internal::ShortFloatLimits::epsilon";
  if (!is_epsilon &&
      !(is_brain && name == "fluid2phi::internal::ShortFloatLimits::min"))
    return;
  const SourceRange whole = call.expression->getSourceRange();
  unit->Replace(whole,
                is_epsilon ? "compat::Epsilon($0)" : "compat::Smallest($0)",
                {whole}, {NeedsInclude{header::kValueSupport}});
}

// `place.type() == typeid(CPUPlace)`, from when a place was a variant.
void PortPlaceTest(const Call& call, Unit* unit) {
  if ((call.name != "operator==" && call.name != "operator!=") ||
      call.object == nullptr)
    return;
  const std::optional<Call> held = AsCall(Strip(call.object));
  const auto* wanted = dyn_cast<CXXTypeidExpr>(Strip(call.arguments[0]));
  if (!held || held->name != "type" ||
      !IsClass(held->object->getType(), "platform::Place") || held->arrow ||
      wanted == nullptr || !wanted->isTypeOperand())
    return;
  unit->Replace(
      call.expression->getSourceRange(),
      StrCat("$0.GetType() ",
             call.name == "operator==" ? "==" : "!=", " $1().GetType()"),
      {held->object->getSourceRange(),
       wanted->getTypeOperandSourceInfo()->getTypeLoc().getSourceRange()});
}

// fluid's PADDLE_ENFORCE passes a status of zero, which phi's would take for
// false.
void PortStatusCheck(const Call& call, const FunctionDecl& callee, Unit* unit) {
  if (call.name != "fluid2phi::internal::Succeeds") return;
  const auto* status = callee.getParamDecl(0)->getType()->getAs<EnumType>();
  if (status == nullptr) return;
  const Expr& condition = *call.arguments[0];
  unit->Replace(
      condition.getSourceRange(),
      StrCat(BindsTightly(condition) ? "$0" : "($0)",
             " == ", status->getDecl()->enumerator_begin()->getNameAsString()),
      {condition.getSourceRange()});
}

// Whether nothing can be written through the pointer that the call at the
// cursor gives.
bool ResultIsOnlyRead(Cursor* cursor) {
  if (cursor->OutermostFunction() == nullptr) return false;
  const ParentMap& parents = cursor->constants().parents();
  const auto becomes_const = [&parents](const Stmt* value) {
    bool is_const = false;
    for (value = parents.getParent(value);
         isa_and_nonnull<ImplicitCastExpr, ParenExpr, FullExpr>(value);
         value = parents.getParent(value)) {
      const QualType type = cast<Expr>(value)->getType();
      is_const |=
          type->isPointerType() && type->getPointeeType().isConstQualified();
    }
    return is_const;
  };
  if (becomes_const(cursor->statements.back())) return true;
  const VarDecl* variable = SoleVariableOf(cursor->Consumer());
  return variable != nullptr && variable->hasLocalStorage() &&
         llvm::all_of(
             AllIn<DeclRefExpr>(cursor->OutermostFunction()->getBody()),
             [&](const DeclRefExpr* use) {
               return use->getDecl() != variable || becomes_const(use);
             });
}

void ApplyRow(const Rule& row, const Call& call, Cursor* cursor) {
  if (row.by == Rule::Code::kAllocation) return PortMutableData(call, cursor);
  const FilledTemplate filled =
      row.refusal.empty()
          ? FillTemplate(row, row.to, call, call.expression->getExprLoc(),
                         cursor)
          : FilledTemplate{{}, {}, Refusal{Diag::kUnsupportedApi, row.refusal}};
  if (!filled.obstacle)
    return ReplaceByRule(row, filled.replacement, &cursor->unit);
  // The refusal replaces the whole call, so that no second error follows from
  // it.
  cursor->unit.Replace(call.expression->getSourceRange(), "nullptr", {},
                       {*filled.obstacle});
}

}  // namespace

bool MakesObjectAnArgument(StringRef method, QualType object,
                           const Rules& rules) {
  if (DerivesFrom(object, "framework::Tensor"))
    return llvm::any_of(rules.Named(method), [](const Rule* row) {
      return StringRef(row->to).contains("$self");
    });
  if (method != "Slice" || !IsClass(object, "phi::DenseTensor")) return false;
  // The default of its last parameter tells whether this dialect's is strict.
  const CXXRecordDecl* tensor = object->isPointerType()
                                    ? object->getPointeeCXXRecordDecl()
                                    : object->getAsCXXRecordDecl();
  return llvm::any_of(tensor->methods(), [&](const CXXMethodDecl* each) {
    return each->getNameAsString() == method &&
           cast<DeclRefExpr>(Strip(each->parameters().back()->getDefaultArg()))
                   ->getDecl()
                   ->getName() == "kRejected";
  });
}

void PortCall(const Call& call, Cursor* cursor) {
  Unit* unit = &cursor->unit;
  PortPlaceTest(call, unit);
  const FunctionDecl* callee = call.expression->getDirectCallee();
  if (callee == nullptr) return;
  PortStatusCheck(call, *callee, unit);
  if (!unit->IsWrittenByUser(call.expression->getRParenLoc())) return;
  const bool is_runtime = IsRuntime(unit->OriginOf(*callee));
  if (is_runtime) PortHalfLimit(call, *callee, unit);
  std::string name = QualifiedName(*callee);
  if (call.object != nullptr &&
      MakesObjectAnArgument(call.name, call.object->IgnoreImpCasts()->getType(),
                            *unit->port_rules))
    name = "paddle::framework::Tensor::" + call.name;
  // FLUID2PHI_CHANGED_IN_2_3 gives the tag.
  if (name == "paddle::framework::Tensor::operator=" &&
      !callee->hasAttr<AbiTagAttr>())
    return PortTensorAssignment(call, unit);
  if (name == "paddle::framework::Tensor::data") PortUntypedData(call, unit);
  const Rule* row = unit->port_rules->Find(
      name, static_cast<int>(call.arguments.size()), [&](Rule::When when) {
        if (when == Rule::When::kLayoutIsSet)
          return ChoosesLayout(cursor->function);
        if (when == Rule::When::kLaunchArgument)
          return IsLaunchOrCopy(ConsumerOfValue(*cursor));
        if (when == Rule::When::kResultIsRead) return ResultIsOnlyRead(cursor);
        return ArgumentsFit(when, call);
      });
  if (row != nullptr && row->kind == Rule::Kind::kCall &&
      (is_runtime || !row->built_in))
    ApplyRow(*row, call, cursor);
}

void PortCast(const ExplicitCastExpr& cast, Unit* unit) {
  const Expr* operand = cast.getSubExprAsWritten();
  const QualType from = operand->getType();
  const QualType to = cast.getType();
  if (from->isDependentType() || to->isDependentType() || to->isVoidType() ||
      unit->ast().hasSameUnqualifiedType(from, to) ||
      !unit->IsWrittenByUser(cast.getBeginLoc())) {
    return;
  }
  constexpr char kLayout[] = "paddle::framework::DataLayout";
  if (IsEnum(from, kLayout) || IsEnum(to, kLayout)) {
    unit->AddProblem(cast.getBeginLoc(), Diag::kUnsupportedApi,
                     "phi numbers data layouts differently, so this cast would "
                     "change its meaning");
  } else if (IsEnum(to, kDataType)) {
    unit->Replace(cast.getSourceRange(), "phi::TransToPhiDataType($0)",
                  {operand->getSourceRange()},
                  {NeedsInclude{header::kDataTypeUtils}});
  } else if (IsEnum(from, kDataType) && !to->isRecordType()) {
    unit->Replace(cast.getSourceRange(),
                  "static_cast<$0>(phi::TransToProtoVarType($1))",
                  {cast.getTypeInfoAsWritten()->getTypeLoc().getSourceRange(),
                   operand->getSourceRange()},
                  {NeedsInclude{header::kDataTypeUtils}});
  }
}

void PortTypeComparison(const BinaryOperator& comparison, Unit* unit) {
  if (!comparison.isComparisonOp() ||
      !unit->IsWrittenByUser(comparison.getOperatorLoc()))
    return;
  const Expr* left = comparison.getLHS()->IgnoreImpCasts();
  const Expr* right = comparison.getRHS()->IgnoreImpCasts();
  const bool is_left = IsEnum(left->getType(), kDataType);
  const QualType other = (is_left ? right : left)->getType();
  if (is_left == IsEnum(right->getType(), kDataType) ||
      !other->isIntegerType() || NamesVariableKind(is_left ? *left : *right))
    return;
  const std::string relation = comparison.getOpcodeStr().str();
  unit->Replace(comparison.getSourceRange(),
                is_left ? "phi::TransToProtoVarType($0) " + relation + " $1"
                        : "$0 " + relation + " phi::TransToProtoVarType($1)",
                {left->getSourceRange(), right->getSourceRange()},
                {NeedsInclude{header::kDataTypeUtils}});
}

void PortTypeLabels(const SwitchStmt& choice, Unit* unit) {
  const QualType type = choice.getCond()->IgnoreImpCasts()->getType();
  if (type->isDependentType() || type->isEnumeralType()) return;
  for (const SwitchCase* each = choice.getSwitchCaseList(); each != nullptr;
       each = each->getNextSwitchCase()) {
    const auto* label = dyn_cast<CaseStmt>(each);
    const EnumConstantDecl* enumerator =
        label != nullptr ? NamedEnumerator(label->getLHS()) : nullptr;
    if (enumerator == nullptr) continue;
    const Expr* name = Strip(label->getLHS());
    if (!IsEnum(name->getType(), kDataType)) continue;
    unit->Replace({label->getCaseLoc(), name->getEndLoc()},
                  StrCat("case ", enumerator->getInitVal().getExtValue(),
                         " /* ", enumerator->getNameAsString(), " */"));
  }
}

void PortVariable(const VarDecl& variable, Unit* unit) {
  const auto* made = dyn_cast_or_null<CXXConstructExpr>(variable.getInit());
  if (made != nullptr && made->getNumArgs() == 0 &&
      made->getParenOrBraceRange().isInvalid() &&
      IsClass(variable.getType(), "framework::DDim")) {
    unit->Replace(variable.getLocation(),
                  variable.getNameAsString() + " = {0}");
  }
}

}  // namespace fluid2phi
