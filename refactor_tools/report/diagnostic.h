// What is said to the user about one place in a file.
#pragma once

#include <string>
#include "base/span.h"

namespace fluid2phi {

enum class Diag {
#define DIAGNOSTIC(id, name, advice) id,
#include "report/diagnostics.def"
#undef DIAGNOSTIC
};
ArrayRef<const char*> NamesOf(Diag);
// What to do by hand. Null where the message says it all.
const char* AdviceFor(Diag id);

// A diagnostic before it has a line, a severity and an operator.
struct Problem {
  Span where;
  Diag id{};
  std::string message;
  FLUID2PHI_FIELDS(Problem, where, id, message)
};

enum class Severity { kError, kWarning, kNote };
FLUID2PHI_NAMES(Severity, "error", "warning", "note")

struct Diagnostic {
  Severity severity = Severity::kError;
  Diag id{};
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string message;
  std::string op;
  // Set where it is more exact than the advice for its id.
  std::string own_advice;

  // Empty where the message says it all.
  std::string advice() const {
    return own_advice.empty() && AdviceFor(id) != nullptr ? AdviceFor(id)
                                                          : own_advice;
  }
  FLUID2PHI_FIELDS(Diagnostic, severity, id, file, line, column, message, op,
                   own_advice)
};

}  // namespace fluid2phi
