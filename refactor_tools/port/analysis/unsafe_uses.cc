// Holds a port to safe_list.h. A port cannot keep fluid's type, so each doubt
// is made up for by an edit, or refuses whatever carries its text.
#include "differences/doubts.h"
#include "port/analysis/passes.h"
#include "report/diagnostic_ids.h"

namespace fluid2phi {

void GuardPort(const std::vector<clang::Decl*>& declarations,
               const Rules& rules, Unit* unit) {
  for (const Doubt& doubt : FindDoubts(declarations, rules, unit)) {
    // A template as it is written shows too little, and a port only runs its
    // instantiations.
    if (doubt.concerns == Doubt::Concerns::kRewrite ||
        (doubt.function != nullptr && doubt.function->isTemplated()))
      continue;
    const std::optional<Remedy>& remedy = doubt.remedy;
    if (remedy && unit->EditableSpan(remedy->tokens)) {
      std::vector<Mark> marks;
      if (!remedy->include.empty())
        marks.push_back(IncludeMark(remedy->include));
      unit->Replace(remedy->tokens, remedy->text, remedy->holes, marks);
    } else {
      unit->AddProblem(doubt.at, id::kChangesMeaning, doubt.reason);
    }
  }
}

}  // namespace fluid2phi
