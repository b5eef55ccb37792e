// Reads from GetKernelTypeForVar which inputs fluid leaves on their device, and
// whether it casts them for a complex kernel.
#include "port/analysis/passes.h"
#include "syntax/ast_queries.h"
#include "syntax/if_condition.h"

namespace fluid2phi {
namespace {

using namespace clang;

// What the paths through a statement do with an input.
struct Ways {
  bool leaves = false;
  bool moves = false;
  bool keeps_type = false;
  bool goes_on = false;

  Ways Or(const Ways& other) const {
    return {leaves || other.leaves, moves || other.moves,
            keeps_type || other.keeps_type, goes_on || other.goes_on};
  }
};

// Follows the method for the input of one name, and for a kernel that is
// complex, real or either.
class TransferTracer {
 public:
  TransferTracer(const CXXMethodDecl& method, const Constants& constants,
                 std::string slot, std::optional<bool> is_complex)
      : method_(method),
        constants_(constants),
        slot_(std::move(slot)),
        is_complex_(is_complex) {}

  Ways Through(const Stmt* statement) const {
    if (const auto* result = dyn_cast_or_null<ReturnStmt>(statement))
      return Returning(result->getRetValue());
    if (const auto* choice = dyn_cast_or_null<IfStmt>(statement))
      return Choose(choice->getCond(), Through(choice->getThen()),
                    Through(choice->getElse()));
    Ways ways;
    ways.goes_on = true;
    if (const auto* block = dyn_cast_or_null<CompoundStmt>(statement)) {
      for (const Stmt* child : block->body()) {
        if (std::exchange(ways.goes_on, false)) ways = ways.Or(Through(child));
      }
      return ways;
    }
    for (const auto* result : AllIn<ReturnStmt>(statement))
      ways = ways.Or(Returning(result->getRetValue()));
    return ways;
  }

 private:
  enum Parameter : unsigned { kName, kTensor, kExpected };

  Ways Choose(const Expr* condition, const Ways& then,
              const Ways& otherwise) const {
    const std::optional<bool> truth = TruthOf(condition);
    return !truth ? then.Or(otherwise) : *truth ? then : otherwise;
  }

  std::optional<bool> TruthOf(const Expr* condition) const {
    condition = constants_.Resolve(condition);
    if (const auto* both = dyn_cast<BinaryOperator>(condition);
        both != nullptr && both->isLogicalOp())
      return Joined(TruthOf(both->getLHS()), both->getOpcode() == BO_LOr,
                    TruthOf(both->getRHS()));
    if (const std::optional<Call> call = AsCall(condition);
        call && StringRef(call->name).ends_with("::IsComplexType") &&
        Mentions(call->arguments[0], kExpected))
      return is_complex_;
    const auto* test = dyn_cast<CXXOperatorCallExpr>(condition);
    if (test == nullptr || (test->getOperator() != OO_EqualEqual &&
                            test->getOperator() != OO_ExclaimEqual))
      return std::nullopt;
    for (const unsigned side : {0U, 1U}) {
      const std::optional<std::string> name =
          constants_.String(test->getArg(1 - side));
      if (name &&
          NamedVariable(test->getArg(side)) == method_.getParamDecl(kName))
        return (*name == slot_) == (test->getOperator() == OO_EqualEqual);
    }
    return std::nullopt;
  }

  Ways Returning(const Expr* key) const {
    if (key == nullptr) return {};
    key = constants_.Resolve(key);
    if (const auto* cast = dyn_cast<ExplicitCastExpr>(key))
      return Returning(cast->getSubExpr());
    if (const auto* choice = dyn_cast<ConditionalOperator>(key))
      return Choose(choice->getCond(), Returning(choice->getTrueExpr()),
                    Returning(choice->getFalseExpr()));
    const bool leaves = IsExpected(key) || KeepsPlaceAndType(key);
    return {leaves, !leaves, !HasTypeOfTensor(key)};
  }

  bool Mentions(const Expr* value, unsigned parameter) const {
    return llvm::any_of(
        AllIn<DeclRefExpr>(constants_.Resolve(value)), [&](const auto* use) {
          return use->getDecl() == method_.getParamDecl(parameter);
        });
  }

  // fluid casts from the key's type to the kernel's. phi's key has it last.
  bool HasTypeOfTensor(const Expr* key) const {
    const auto* made = dyn_cast<CXXConstructExpr>(key);
    if (made == nullptr || made->getNumArgs() < 2) return false;
    const bool is_phis = IsClass(made->getType(), "phi::KernelKey");
    return IsTypeOfTensor(made->getArg(is_phis ? made->getNumArgs() - 1 : 0));
  }

  bool IsTypeOfTensor(const Expr* type) const {
    type = constants_.Resolve(type);
    if (const auto* choice = dyn_cast<ConditionalOperator>(type)) {
      const std::optional<bool> truth = TruthOf(choice->getCond());
      return truth && IsTypeOfTensor(*truth ? choice->getTrueExpr()
                                            : choice->getFalseExpr());
    }
    const std::optional<Call> call = AsCall(type);
    if (!call) return false;
    if (StringRef(call->name).ends_with("::TransToProtoVarType"))
      return IsTypeOfTensor(call->arguments[0]);
    return (call->name == "type" || call->name == "dtype") &&
           call->object != nullptr &&
           NamedVariable(call->object) == method_.getParamDecl(kTensor);
  }

  bool IsExpected(const Expr* value) const {
    return NamedVariable(value) == method_.getParamDecl(kExpected);
  }

  // Whether a key made of parts has the kernel's own place and type. phi skips
  // the move and the cast together.
  bool KeepsPlaceAndType(const Expr* key) const {
    const auto* made = dyn_cast<CXXConstructExpr>(key);
    if (made == nullptr) return false;
    std::set<std::string> parts;
    for (const Expr* argument : made->arguments()) {
      const Expr* part = constants_.Resolve(argument);
      const std::optional<Call> call = AsCall(part);
      const auto* member = dyn_cast<MemberExpr>(part);
      const auto* constant = dyn_cast<DeclRefExpr>(part);
      if (call && call->object != nullptr && IsExpected(call->object))
        parts.insert(call->name);
      if (member != nullptr && IsExpected(member->getBase()))
        parts.insert(member->getMemberDecl()->getNameAsString());
      if (constant != nullptr &&
          constant->getDecl()->getNameAsString() == "ALL_BACKEND")
        parts.insert("backend");
    }
    return parts.count("place_") + parts.count("backend") > 0 &&
           parts.count("data_type_") + parts.count("dtype") > 0;
  }

  const CXXMethodDecl& method_;
  const Constants& constants_;
  std::string slot_;
  std::optional<bool> is_complex_;
};

}  // namespace

void ReadInputTransfers(const CXXRecordDecl& op_class, Unit* unit,
                        OperatorFacts* op) {
  const CXXMethodDecl* method = FindMethod(op_class, "GetKernelTypeForVar");
  if (method == nullptr || method->getNumParams() != 3 ||
      !unit->IsUsers(*method))
    return;
  const Constants constants(*method);
  std::set<std::string> names = {kAnyOtherInput};
  for (const auto* test : AllIn<CXXOperatorCallExpr>(method->getBody())) {
    if (!test->isComparisonOp()) continue;
    for (const Expr* operand : test->arguments())
      names.insert(constants.String(operand).value_or(kAnyOtherInput));
  }
  op->casts_to_complex = true;
  for (const std::string& name : names) {
    const auto trace = [&](std::optional<bool> is_complex) {
      return TransferTracer(*method, constants, name, is_complex)
          .Through(method->getBody());
    };
    op->casts_to_complex &= !trace(true).keeps_type;
    const Ways ways = trace(std::nullopt);
    op->stays_on_device[name] = ways.leaves && !ways.moves;
  }
  op->notes.push_back(
      {unit->ExpandedSpan(method->getLocation()), Diag::kStaysInOperator,
       "of GetKernelTypeForVar, the registration only has the inputs that are "
       "never moved or cast; the rest applies through the bridge"});
}

}  // namespace fluid2phi
