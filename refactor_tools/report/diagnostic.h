// What is said to the user about one place in a file.
#pragma once

#include <string>
#include "base/span.h"
#include "report/diagnostic_ids.h"

namespace fluid2phi {

// A diagnostic before it has a line, a severity and an operator.
struct Problem {
  Span where;
  std::string id;
  std::string message;
  FLUID2PHI_FIELDS(Problem, where, id, message)
};

struct Diagnostic {
  enum class Severity { kError, kWarning, kNote };
  Severity severity = Severity::kError;
  std::string id;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string message;
  std::string op;
  FLUID2PHI_FIELDS(Diagnostic, severity, id, file, line, column, message, op)
};

}  // namespace fluid2phi
