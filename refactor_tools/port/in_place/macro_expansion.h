// A macro of the user's may register several operators and kernels, of which
// only some move. So its call is written out, down to fluid's own macros, and
// those are edited like any others.
#pragma once

#include "frontend/source_files.h"

namespace fluid2phi {

// That of an operator itself, or of one of its kernels.
struct Registration {
  std::string op;
  std::optional<Backend> kernel;
};

// Whether the call is of one of fluid's macros, and so needs no expansion.
bool IsFluidsRegistration(const SourceText& text, Range call);
// The call of one of fluid's macros that makes it. Nothing unless the text
// spells exactly one.
std::optional<Range> FindRegistration(const SourceText& text,
                                      const Registration& wanted);

struct MacroExpansion {
  // Formatted, and with the semicolon that followed the call if it is needed.
  std::string text;
  // The macros that were written out, each with its #define and #undefs.
  std::map<std::string, std::set<Span>> macros;
};

// Expands no more than it takes for the text to spell all that is wanted.
// Nothing if that cannot be done safely, as for a macro with two definitions.
std::optional<MacroExpansion> ExpandRegistrations(
    const Span& call, const std::vector<Registration>& wanted,
    SourceFiles* files);

}  // namespace fluid2phi
