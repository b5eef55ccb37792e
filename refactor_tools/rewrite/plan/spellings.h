// Finds fluid's names by their spelling alone. Nothing is edited on that
// evidence: it only counts what no parse saw, and keeps what that code may
// need.
#pragma once

#include "api/rules.h"
#include "base/source_text.h"

namespace fluid2phi {

struct Spelling {
  const Rule* rule = nullptr;
  Range token;
};
std::vector<Spelling> FindSpellings(const SourceText& text, const Rules& rules);

// Whether the identifier at `index` is qualified by phi or another library.
bool IsForeignName(const SourceText& text, size_t index);

}  // namespace fluid2phi
