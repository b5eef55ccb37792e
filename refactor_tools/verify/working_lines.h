#pragma once

#include <set>

#include "base/source_text.h"

namespace fluid2phi {

// The lines of the function whose name stands on `line`, without those that
// only check, log, or lead to a throw, and those with nothing but brackets or
// labels. For a function that a macro defines, that line alone.
std::set<uint32_t> WorkingLines(const SourceText& text, uint32_t line);

}  // namespace fluid2phi
