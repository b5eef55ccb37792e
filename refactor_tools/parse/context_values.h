// Tells what an expression gets from a function's context: a slot, an
// attribute, the device, and so on. It sees through local variables that only
// name one.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "parse/ast_queries.h"
#include "parse/unit.h"

namespace fluid2phi {

struct ContextValue {
  // Steps on the way to something that a port can spell.
  enum class Step {
    kNone,
    kContext,
    kAttributes,
    kVariable,
    kVariableList,
    kVarTypes,
    kVarType,
    kNames,
    // A variable's name, which a port can only imitate in an error message.
    kName,
  };
  Step step = Step::kNone;
  // Complete if `step` is kNone, but for its range and holes.
  Site site;
  // The type that device_context<>() asks for, or the arguments that stay.
  std::optional<clang::TemplateArgumentLoc> context_type;
  std::vector<const clang::Expr*> kept;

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
  std::optional<ContextValue> Of(const clang::Expr* expression) const;
  // Set if every use of the variable can be replaced by its value.
  std::optional<ContextValue> OfAlias(const clang::VarDecl& variable) const;

 private:
  std::optional<ContextValue> OfContextCall(const Call& call) const;
  std::optional<ContextValue> OfMemberCall(const Call& call,
                                           ContextValue object) const;
  std::optional<ContextValue> OfAttribute(const Call& call) const;
  std::optional<ContextValue> OfComparison(
      const clang::BinaryOperator& comparison) const;

  const clang::ParmVarDecl* context_;
  Constants constants_;
  const std::set<uint32_t>& kept_aliases_;
  Unit* unit_;
};

}  // namespace fluid2phi
