#include "port/analysis/supposition.h"

#include "port/analysis/type_sources.h"

namespace fluid2phi {

using namespace clang;

namespace {

const Expr* WithoutCasts(const Expr* value, const Constants& constants) {
  value = constants.Resolve(value);
  const auto* cast = dyn_cast<ExplicitCastExpr>(value);
  return cast != nullptr ? WithoutCasts(cast->getSubExpr(), constants) : value;
}

std::string TypeNamedBy(const EnumConstantDecl& enumerator) {
  const std::string phi = DataTypeNamedBy(enumerator).value_or("");
  return StringRef(phi).rsplit("::").second.lower();
}

std::string ComplexOf(const std::string& type) {
  return type == "float32"   ? "complex64"
         : type == "float64" ? "complex128"
                             : "";
}

}  // namespace

bool SupposedRun::IsSupposedAttribute(const Expr* value) const {
  const std::optional<Call> call = AsCall(value);
  if (!call || call->name != "Attr" || !value->getType()->isIntegerType())
    return false;
  const std::optional<std::string> name = constants_.String(call->arguments[0]);
  if (!name) return false;
  const Argument attribute{Argument::Kind::kAttribute, *name};
  (value->getType()->isBooleanType() ? dependencies_.flags
                                     : dependencies_.types)
      .insert(attribute);
  return attribute == supposition_.argument;
}

std::optional<int64_t> SupposedRun::NumberOf(const Expr* value) const {
  value = WithoutCasts(value, constants_);
  if (IsSupposedAttribute(value)) return supposition_.number;
  Expr::EvalResult result;
  if (value->isValueDependent() || !value->EvaluateAsInt(result, ast_))
    return std::nullopt;
  return result.Val.getInt().tryExtValue();
}

std::string SupposedRun::TypeOf(const Expr* value) const {
  value = WithoutCasts(value, constants_);
  if (const EnumConstantDecl* enumerator = NamedEnumerator(value))
    return TypeNamedBy(*enumerator);
  if (IsSupposedAttribute(value)) return supposition_.type;
  if (const auto* choice = dyn_cast<ConditionalOperator>(value)) {
    const Truth truth = TruthOf(choice->getCond());
    return !truth ? ""
                  : TypeOf(*truth ? choice->getTrueExpr()
                                  : choice->getFalseExpr());
  }
  const std::optional<Call> call = AsCall(value);
  if (!call) return "";
  const StringRef name = call->name;
  if (name.ends_with("::TransToProtoVarType") ||
      name.ends_with("::TransToPhiDataType"))
    return TypeOf(call->arguments[0]);
  if (name == "paddle::framework::ToComplexType")
    return ComplexOf(TypeOf(call->arguments[0]));
  const std::optional<Argument> input = name == "type" || name == "dtype"
                                            ? input_like_(call->object)
                                            : std::nullopt;
  if (!input) return "";
  dependencies_.types.insert(*input);
  return *input == supposition_.argument ? supposition_.type : "";
}

Truth SupposedRun::Compare(const BinaryOperator& test) const {
  const std::string left_type = TypeOf(test.getLHS());
  const std::string right_type = TypeOf(test.getRHS());
  if (test.isEqualityOp() && !left_type.empty() && !right_type.empty())
    return (left_type == right_type) == (test.getOpcode() == BO_EQ);
  const std::optional<int64_t> left = NumberOf(test.getLHS());
  const std::optional<int64_t> right = NumberOf(test.getRHS());
  if (!left || !right) return std::nullopt;
  switch (test.getOpcode()) {
    case BO_EQ:
      return *left == *right;
    case BO_NE:
      return *left != *right;
    case BO_LT:
      return *left < *right;
    case BO_LE:
      return *left <= *right;
    case BO_GT:
      return *left > *right;
    default:
      return *left >= *right;
  }
}

Truth SupposedRun::TruthOf(const Expr* condition) const {
  condition = constants_.Resolve(condition);
  if (const auto* unary = dyn_cast<UnaryOperator>(condition);
      unary != nullptr && unary->getOpcode() == UO_LNot) {
    const Truth inner = TruthOf(unary->getSubExpr());
    return inner ? Truth(!*inner) : inner;
  }
  const auto* binary = dyn_cast<BinaryOperator>(condition);
  if (binary != nullptr && binary->isLogicalOp())
    return Joined(TruthOf(binary->getLHS()), binary->getOpcode() == BO_LOr,
                  TruthOf(binary->getRHS()));
  if (binary != nullptr && (binary->isEqualityOp() || binary->isRelationalOp()))
    return Compare(*binary);
  if (const std::optional<Call> call = AsCall(condition);
      call && StringRef(call->name).ends_with("::IsComplexType")) {
    const std::string type = TypeOf(call->arguments[0]);
    return type.empty() ? Truth() : StringRef(type).starts_with("complex");
  }
  const std::optional<int64_t> number = NumberOf(condition);
  return number ? Truth(*number != 0) : std::nullopt;
}

void SupposedRun::Walk(const Stmt* body, const Visit& visit) {
  Walk(body, /*is_certain=*/true, visit);
}

bool SupposedRun::Walk(const Stmt* statement, bool is_certain,
                       const Visit& visit) {
  if (statement == nullptr) return true;
  visit(*statement, is_certain && !may_have_left_);
  if (const auto* choice = dyn_cast<IfStmt>(statement)) {
    for (const Stmt* head : std::initializer_list<const Stmt*>{
             choice->getInit(), choice->getConditionVariableDeclStmt(),
             choice->getCond()})
      Walk(head, is_certain, visit);
    if (const Truth truth = TruthOf(choice->getCond()))
      return Walk(*truth ? choice->getThen() : choice->getElse(), is_certain,
                  visit);
    const bool after_then = Walk(choice->getThen(), false, visit);
    return Walk(choice->getElse(), false, visit) || after_then;
  }
  const bool is_return = isa<ReturnStmt>(statement);
  const bool is_block = isa<CompoundStmt>(statement);
  const auto* binary = dyn_cast<BinaryOperator>(statement);
  const bool runs_all_parts =
      is_return || is_block || isa<DeclStmt>(statement) ||
      (isa<Expr>(statement) &&
       !isa<LambdaExpr, AbstractConditionalOperator>(statement) &&
       (binary == nullptr || !binary->isLogicalOp()));
  bool goes_on = true;
  for (const Stmt* child : statement->children()) {
    goes_on |= isa_and_nonnull<SwitchCase, LabelStmt>(child);
    if (goes_on)
      goes_on = Walk(child, is_certain && runs_all_parts, visit) || !is_block;
  }
  may_have_left_ |= is_return || isa<GotoStmt>(statement);
  return goes_on && !is_return;
}

}  // namespace fluid2phi
