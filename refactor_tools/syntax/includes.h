// Finds and adds a file's #include lines.
#pragma once

#include <set>
#include <string>
#include <vector>
#include "base/source_text.h"
#include "facts/edits.h"

namespace fluid2phi {

// Those that the compiler reads, and not those in comments.
std::vector<IncludeLine> RealIncludes(const SourceText& text);
// Whether an #include at `offset` precedes all of `users` in every
// configuration.
bool IsSeenBy(const SourceText& text, uint32_t offset, Range users);

// Adds each of `includes`, as written after #include, that the file lacks. They
// go among its others, where all of `users` see them.
std::vector<Edit> AddIncludes(const SourceText& text,
                              const std::set<std::string>& includes,
                              Range users);

}  // namespace fluid2phi
