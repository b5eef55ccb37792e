// Applies safe_list.h to a port. A port cannot keep fluid's type, so each
// unsafe use gets an edit that restores its meaning, or refuses the code that
// contains it.
#include "differences/unsafe_uses.h"
#include "port/analysis/passes.h"

namespace fluid2phi {

void HandleUnsafeUsesInPort(const std::vector<clang::Decl*>& declarations,
                            Unit* unit) {
  for (const UnsafeUse& use :
       FindUnsafeUses(declarations, *unit->port_rules, unit)) {
    // A template as it is written shows too little, and a port only runs its
    // instantiations.
    if (use.concerns == UnsafeUse::Concerns::kRewrite ||
        (use.function != nullptr && use.function->isTemplated()))
      continue;
    if (use.remedy && unit->EditableSpan(use.remedy->tokens)) {
      unit->Replace(*use.remedy);
    } else {
      unit->AddProblem(use.at, Diag::kChangesMeaning, use.reason);
    }
  }
}

}  // namespace fluid2phi
