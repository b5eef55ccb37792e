// Tells what an expression gets from a function's context: a slot, an
// attribute, the device, and so on. It sees through local variables that only
// name one.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

struct ContextValue {
  // Intermediate results, such as the Variable in ctx.InputVar("X")->Get<T>().
  enum class Step {
    kNone,
    kContext,
    // The operator object, which a kernel gets from its context.
    kOperator,
    kAttributes,
    // The scope, and a variable without a name that was just made in it.
    kScope,
    kNewVariable,
    kVariable,
    kVariableList,
    kVarTypes,
    kVarType,
    kVarPointers,
    kVarPointer,
    kNames,
    // A variable's name, which a port can only imitate in an error message.
    kName,
    // An object that only carries the operator's name for messages, and that
    // name.
    kLabel,
    kLabelText,
  };
  Step step = Step::kNone;
  // Complete if `step` is kNone, but for its range and holes.
  Site site;
  // The type that device_context<>() asks for, or the arguments that stay.
  std::optional<clang::TemplateArgumentLoc> context_type;
  // A template argument that stays, before those.
  std::optional<clang::TemplateArgumentLoc> kept_type;
  std::vector<const clang::Expr*> kept;
  // The attributes that a computed name may stand for, with their types.
  std::map<std::string, AttributeType> candidates;

  bool Is(Site::Kind kind) const {
    return step == Step::kNone && site.kind == kind;
  }
};

class ContextValues {
 public:
  // Variables declared at an offset in `kept_aliases` are not seen through.
  ContextValues(const clang::FunctionDecl& function,
                const std::set<uint32_t>& kept_aliases, Unit* unit);

  const Constants& constants() const { return constants_; }
  // The context parameter, or else the member that stores one.
  const clang::ValueDecl* context() const { return context_; }
  std::optional<ContextValue> Of(const clang::Expr* expression) const;
  // For a call of an InferShape's context that picks its slot among a few: the
  // expression that names it, and by each name what the call then is.
  struct SlotChoice {
    const clang::Expr* chooser = nullptr;
    std::map<std::string, ContextValue> values;
  };
  std::optional<SlotChoice> OfChosenSlot(const clang::Expr& expression) const;
  // Set if a port, which has no tensor arrays, knows the answer.
  std::optional<bool> TruthOf(const clang::Expr* condition) const;
  // Set if every use of the variable can be replaced by its value.
  std::optional<ContextValue> OfAlias(const clang::VarDecl& variable) const;

 private:
  std::optional<ContextValue> OfUnary(const clang::UnaryOperator& unary) const;
  std::optional<ContextValue> OfFreeCall(const Call& call) const;
  std::optional<ContextValue> OfOperatorCall(const Call& call) const;
  std::optional<ContextValue> OfContextCall(const Call& call) const;
  std::optional<ContextValue> OfMemberCall(const Call& call,
                                           ContextValue object) const;
  std::optional<ContextValue> OfAttribute(const Call& call) const;
  std::optional<ContextValue> OfAttributeOr(
      const clang::ConditionalOperator& choice) const;
  std::optional<ContextValue> OfUnwrappedAttribute(Call get) const;
  std::optional<ContextValue> OfComparison(
      const clang::BinaryOperator& comparison) const;

  const clang::FunctionDecl& function_;
  const clang::ValueDecl* context_;
  Constants constants_;
  const std::set<uint32_t>& kept_aliases_;
  Unit* unit_;
};

}  // namespace fluid2phi
