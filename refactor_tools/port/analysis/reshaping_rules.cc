#include "port/analysis/reshaping_rules.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "api/api_table.h"
#include "port/analysis/variable_rules.h"
#include "report/diagnostic_ids.h"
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

bool IsEnum(QualType type, llvm::StringRef name) {
  const auto* enumeration = type->getAs<EnumType>();
  return enumeration != nullptr &&
         QualifiedName(*enumeration->getDecl()) == name;
}

// Builds an edit's text while collecting the pieces of the source that it
// keeps.
class Holes {
 public:
  std::string Keep(SourceRange range) {
    ranges_.push_back(range);
    return absl::StrCat("$", ranges_.size() - 1);
  }
  std::string Keep(const Expr* expression) {
    return Keep(expression->getSourceRange());
  }
  const std::vector<SourceRange>& ranges() const { return ranges_; }

 private:
  std::vector<SourceRange> ranges_;
};

// The start of the call that allocates on `place`, up to its template argument.
// Empty if no device context is known to be on that place.
std::string AllocatorFor(const Expr* place, const FunctionDecl* function,
                         Holes* holes) {
  const Expr* value = function != nullptr && function->hasBody()
                          ? Constants(*function).Resolve(place)
                          : Strip(place);
  const std::optional<Call> source = AsCall(value);
  if (source && source->name == "GetPlace" && source->object != nullptr) {
    if (IsClass(source->object->getType(), "framework::ExecutionContext"))
      return "dev_ctx.template Alloc";
    if (value == Strip(place) && DerivesFromEither(source->object->getType(),
                                                   "platform::DeviceContext")) {
      return holes->Keep(source->object) + (source->arrow ? "->" : ".") +
             "template Alloc";
    }
  }
  return IsEitherClass(Strip(place)->getType(), "platform::CPUPlace") &&
                 HasDeviceContext(function)
             ? "dev_ctx.template HostAlloc"
             : "";
}

// Whether a tensor of this function may have a layout that phi's Alloc() and
// Copy() reject. One that is taken from another tensor is as good as an
// input's.
bool ChoosesLayout(const FunctionDecl* function) {
  bool chooses = false;
  if (function == nullptr || !function->hasBody()) return false;
  ForEachStatement(function->getBody(), [&](const Stmt& statement) {
    const std::optional<Call> call = AsCall(&statement);
    if (!call || call->name != "set_layout" || call->arguments.size() != 1)
      return;
    const std::optional<Call> source = AsCall(Strip(call->arguments[0]));
    chooses |= !source || source->name != "layout";
  });
  return chooses;
}

// An attribute's number may be no type at all, which phi's Alloc() accepts.
bool IsExistingType(const Expr* type) {
  const std::optional<Call> source = AsCall(Strip(type));
  const auto* name = dyn_cast<DeclRefExpr>(Strip(type));
  return (source && source->object != nullptr &&
          DerivesFromEither(source->object->getType(), "framework::Tensor")) ||
         (name != nullptr && isa<EnumConstantDecl>(name->getDecl()));
}

void RewriteMutableData(const Call& call, const FunctionDecl* function,
                        bool is_statement, Unit* unit) {
  const QualType first =
      call.expression->getDirectCallee()->getParamDecl(0)->getType();
  const bool has_dims =
      IsClass(first, "framework::DDim") || IsClass(first, "common::DDim");
  const bool has_dtype = call.template_arguments.empty();
  if (has_dtype && (call.arguments.size() < 2 ||
                    !call.arguments[1]->getType()->isEnumeralType()))
    return;

  Holes holes;
  const std::string object = holes.Keep(call.object);
  std::string tensor = call.arrow ? object : "&" + object;
  std::string before;
  if (has_dims) {
    const std::string resize =
        absl::StrCat(object, call.arrow ? "->" : ".", "Resize(",
                     holes.Keep(call.arguments[0]), ")");
    if (is_statement && NamedVariable(call.object) != nullptr) {
      before = resize + "; ";
    } else {
      tensor = "&" + resize;
    }
  }
  const size_t place_index = has_dims ? 1 : 0;
  std::string allocator;
  std::vector<Mark> marks;
  if (ChoosesLayout(function) ||
      (has_dtype && !IsExistingType(call.arguments[1]))) {
    allocator = "compat::Alloc";
    tensor = holes.Keep(call.arguments[place_index]) + ", " + tensor;
    marks.push_back(IncludeMark(header::kTensorSupport));
  } else {
    allocator = AllocatorFor(call.arguments[place_index], function, &holes);
  }
  if (allocator.empty()) {
    allocator = "ContextOn(" + holes.Keep(call.arguments[place_index]) +
                ").template Alloc";
    marks.push_back(IncludeMark(header::kSupport));
  }
  if (has_dtype) {
    allocator = absl::StrReplaceAll(allocator, {{"template ", ""}});
  } else {
    allocator +=
        "<" + holes.Keep(call.template_arguments[0].getSourceRange()) + ">";
  }
  for (size_t i = place_index + 1; i < call.arguments.size(); ++i)
    tensor += ", " + holes.Keep(call.arguments[i]);
  unit->Replace(call.expression->getSourceRange(),
                absl::StrCat(before, allocator, "(", tensor, ")"),
                holes.ranges(), marks);
}

// In fluid, assigning a Tensor leaves the target's LoD as it was.
void RewriteTensorAssignment(const Call& call, Unit* unit) {
  const VarDecl* variable = NamedVariable(call.object);
  if (variable != nullptr && !variable->getType()->isReferenceType()) return;
  unit->Replace(
      call.expression->getSourceRange(), "compat::AssignKeepingLod($0, $1)",
      {call.object->getSourceRange(), call.arguments[0]->getSourceRange()},
      {IncludeMark(header::kTensorSupport)});
}

// Paddle declares data<void>() and does not define it. A template's argument
// that is only sometimes void is left to be refused.
void RewriteUntypedData(const Call& call, Unit* unit) {
  const auto* access =
      dyn_cast<MemberExpr>(call.expression->getCallee()->IgnoreParenImpCasts());
  if (access == nullptr || call.TypeArgument().isNull() ||
      call.TypeArgument()->getAs<SubstTemplateTypeParmType>() != nullptr)
    return;
  unit->Replace({access->hasTemplateKeyword() ? access->getTemplateKeywordLoc()
                                              : access->getMemberLoc(),
                 access->getRAngleLoc()},
                "data");
}

// Paddle 2.2 had other values for these.
void RewriteHalfLimit(const Call& call, const FunctionDecl& callee,
                      Unit* unit) {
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
                {whole}, {IncludeMark(header::kValueSupport)});
}

// `place.type() == typeid(CPUPlace)`, from when a place was a variant.
void RewritePlaceTest(const Call& call, Unit* unit) {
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
      absl::StrCat("$0.GetType() ",
                   call.name == "operator==" ? "==" : "!=", " $1().GetType()"),
      {held->object->getSourceRange(),
       wanted->getTypeOperandSourceInfo()->getTypeLoc().getSourceRange()});
}

bool IsParenthesised(const Expr& expression, Unit* unit) {
  const std::optional<Span> span =
      unit->EditableSpan(expression.getSourceRange());
  if (!span) return false;
  const SourceText& text = unit->TextOf(span->file);
  return text.Text(text.TokenBefore(span->range.begin)) == "(" &&
         text.Text(text.TokenAfter(span->range.end)) == ")";
}

void ApplyRow(const ApiRow& row, const Call& call, Unit* unit) {
  std::string text(row.phi);
  const std::vector<Mark> marks = {IncludeMark(row.include)};
  if (text.front() == '(' && IsParenthesised(*call.expression, unit))
    text = text.substr(1, text.size() - 2);
  const Expr* first =
      call.arguments.empty() ? nullptr : Strip(call.arguments[0]);
  if (isa_and_nonnull<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr,
                      CallExpr>(first) &&
      !isa<CXXOperatorCallExpr>(first)) {
    text = absl::StrReplaceAll(text, {{"($0).", "$0."}});
  }
  // fluid's also takes a device context.
  if (row.legacy == "memory::Alloc" && first != nullptr &&
      DerivesFrom(first->getType(), "platform::DeviceContext"))
    text = absl::StrReplaceAll(text, {{"$0", "$0.GetPlace()"}});
  Holes holes;
  for (const Expr* argument : call.arguments) holes.Keep(argument);
  if (llvm::StringRef(text).contains("$T"))
    text = absl::StrReplaceAll(
        text, {{"$T", (call.arrow ? "*" : "") + holes.Keep(call.object)}});
  if (llvm::StringRef(text).contains("$O"))
    text = absl::StrReplaceAll(text, {{"$O", holes.Keep(call.object)}});
  unit->Replace(call.expression->getSourceRange(), text, holes.ranges(), marks);
}

}  // namespace

bool MakesObjectAnArgument(llvm::StringRef method, QualType object) {
  if (DerivesFrom(object, "framework::Tensor"))
    return method == "Slice" || method == "Split" || method == "Chunk";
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

void RewriteCall(const Call& call, const FunctionDecl* function,
                 CallPosition position, Unit* unit) {
  RewritePlaceTest(call, unit);
  const FunctionDecl* callee = call.expression->getDirectCallee();
  if (callee == nullptr || !IsRuntime(unit->OriginOf(*callee)) ||
      !unit->IsWrittenByUser(call.expression->getRParenLoc())) {
    return;
  }
  RewriteHalfLimit(call, *callee, unit);
  std::string name = QualifiedName(*callee);
  if (call.object != nullptr &&
      MakesObjectAnArgument(call.name,
                            call.object->IgnoreImpCasts()->getType()))
    name = "paddle::framework::Tensor::" + call.name;
  // It keeps its name, and so goes to the support function.
  if (name == "paddle::framework::TensorCopy" && ChoosesLayout(function))
    return;
  constexpr char kOnDevice[] = "paddle::framework::Vector::CUDA";
  if (position == CallPosition::kLaunchArgument &&
      name == "paddle::framework::Vector::Data")
    name = absl::StrCat(kOnDevice, "Data");
  // Paddle 3 hides phi's own from extensions.
  if (name == "paddle::framework::Tensor::mutable_data" ||
      name == "phi::DenseTensor::mutable_data") {
    RewriteMutableData(call, function, position == CallPosition::kStatement,
                       unit);
  } else if (name == "paddle::framework::Tensor::operator=") {
    RewriteTensorAssignment(call, unit);
  } else if (name == "paddle::framework::Tensor::data") {
    RewriteUntypedData(call, unit);
  } else if (llvm::StringRef(name).starts_with(kOnDevice) &&
             position != CallPosition::kLaunchArgument) {
    unit->Replace(call.expression->getSourceRange(), "nullptr", {},
                  {{0, Mark::Kind::kProblem, id::kUnsupportedApi,
                    "a Vector's copy on the device lasts for one launch, so "
                    "this call must stand among a launch's arguments"}});
  } else if (const ApiRow* row =
                 FindApi(name, static_cast<int>(call.arguments.size()))) {
    ApplyRow(*row, call, unit);
  }
}

void RewriteCast(const ExplicitCastExpr& cast, Unit* unit) {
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
    unit->AddProblem(cast.getBeginLoc(), id::kUnsupportedApi,
                     "phi numbers data layouts differently, so this cast would "
                     "change its meaning");
  } else if (IsEnum(to, kDataType)) {
    unit->Replace(cast.getSourceRange(), "phi::TransToPhiDataType($0)",
                  {operand->getSourceRange()},
                  {IncludeMark(header::kDataTypeUtils)});
  } else if (IsEnum(from, kDataType) && !to->isRecordType()) {
    unit->Replace(cast.getSourceRange(),
                  "static_cast<$0>(phi::TransToProtoVarType($1))",
                  {cast.getTypeInfoAsWritten()->getTypeLoc().getSourceRange(),
                   operand->getSourceRange()},
                  {IncludeMark(header::kDataTypeUtils)});
  }
}

void RewriteTypeComparison(const BinaryOperator& comparison, Unit* unit) {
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
                {IncludeMark(header::kDataTypeUtils)});
}

void RewriteTypeLabels(const SwitchStmt& choice, Unit* unit) {
  const QualType type = choice.getCond()->IgnoreImpCasts()->getType();
  if (type->isDependentType() || type->isEnumeralType()) return;
  for (const SwitchCase* each = choice.getSwitchCaseList(); each != nullptr;
       each = each->getNextSwitchCase()) {
    const auto* label = dyn_cast<CaseStmt>(each);
    const auto* name = label != nullptr
                           ? dyn_cast<DeclRefExpr>(Strip(label->getLHS()))
                           : nullptr;
    const auto* enumerator =
        name != nullptr ? dyn_cast<EnumConstantDecl>(name->getDecl()) : nullptr;
    if (enumerator == nullptr || !IsEnum(name->getType(), kDataType)) continue;
    unit->Replace({label->getCaseLoc(), name->getEndLoc()},
                  absl::StrCat("case ", enumerator->getInitVal().getExtValue(),
                               " /* ", enumerator->getNameAsString(), " */"));
  }
}

void RewriteVariable(const VarDecl& variable, Unit* unit) {
  const auto* made = dyn_cast_or_null<CXXConstructExpr>(variable.getInit());
  if (made != nullptr && made->getNumArgs() == 0 &&
      made->getParenOrBraceRange().isInvalid() &&
      IsClass(variable.getType(), "framework::DDim")) {
    unit->Replace(variable.getLocation(),
                  variable.getNameAsString() + " = {0}");
  }
}

}  // namespace fluid2phi
