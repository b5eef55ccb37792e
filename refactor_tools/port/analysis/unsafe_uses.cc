// Holds a port to safe_list.h. A port cannot keep fluid's type, so each doubt
// is made up for by an edit, or refuses whatever carries its text.
#include "differences/doubts.h"
#include "port/analysis/passes.h"

namespace fluid2phi {

void GuardPort(const std::vector<clang::Decl*>& declarations, Unit* unit) {
  for (const Doubt& doubt : FindDoubts(declarations, *unit->port_rules, unit)) {
    // A template as it is written shows too little, and a port only runs its
    // instantiations.
    if (doubt.concerns == Doubt::Concerns::kRewrite ||
        (doubt.function != nullptr && doubt.function->isTemplated()))
      continue;
    if (doubt.remedy && unit->EditableSpan(doubt.remedy->tokens)) {
      unit->Replace(*doubt.remedy);
    } else {
      unit->AddProblem(doubt.at, Diag::kChangesMeaning, doubt.reason);
    }
  }
}

}  // namespace fluid2phi
