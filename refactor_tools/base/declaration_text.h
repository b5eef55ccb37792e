// Finds top-level declarations by their tokens alone, for code that has no AST.
#pragma once

#include <set>

#include "base/source_text.h"

namespace fluid2phi {

// The outermost braces around `at` that are not a namespace's, with what leads
// up to them.
Range DeclarationAround(const SourceText& text, uint32_t at);

// Of the functions and classes of that name, with their specialisations.
std::vector<Range> DefinitionsOf(const SourceText& text, StringRef name);

// The text without the top-level declarations that neither `used` names nor
// those that stay. Its directives stay.
std::string WithoutUnused(const SourceText& text, std::set<std::string> used);

// The lines that open the namespaces around `at`, outermost first, each without
// its brace.
std::vector<Range> NamespacesAround(const SourceText& text, uint32_t at);

// The tokens of a definition without what moving it between fluid and phi would
// change: Paddle's namespaces, `inline`, const_cast, the names of parameters,
// and the text of errors. Parameters become $0, $1 and so on.
std::vector<std::string> ComparableTokens(const SourceText& text,
                                          Range definition);

}  // namespace fluid2phi
