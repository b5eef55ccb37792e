// Recognises the checks, such as PADDLE_ENFORCE_EQ, that are about a slot
// itself and not about its values.
#pragma once

#include "port/analysis/context_values.h"

namespace fluid2phi {

class SlotCheck {
 public:
  // `macro` is where the statement's macro is called.
  SlotCheck(const clang::Stmt& statement, Span macro,
            const ContextValues& values, Unit* unit);

  // Where it demands that a slot is present, or holds a dense tensor.
  std::vector<Site> PresenceSites() const;
  // Where it demands that an input and an output have one name. Adds the two
  // operands to `covered`.
  std::optional<Site> SameTensorSite(
      llvm::DenseSet<const clang::Stmt*>* covered) const;

 private:
  // In the namespace common. A plain message has no class of its own.
  std::string ErrorClass() const;
  using Operand = std::pair<const clang::Expr*, ContextValue>;
  // The expressions that fill the range, and that come from the context.
  std::vector<Operand> OperandsAt(Range range) const;

  const clang::Stmt& statement_;
  Span macro_;
  const ContextValues& values_;
  Unit& unit_;
  const SourceText& text_;
  StringRef name_;
  std::vector<Range> arguments_;
};

}  // namespace fluid2phi
