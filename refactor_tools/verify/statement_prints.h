// Tells which statements of a file were edited, without keeping the file.
// Comments and layout do not count.
#pragma once

#include <set>
#include <string>

#include "verify/outline.h"

namespace fluid2phi {

// A few characters for each statement. Manifests hold these, so the way in
// which they are made must not change.
std::string StatementPrints(const Outline& outline);

// The statements that are new or changed, and a neighbour of each that is gone.
std::set<size_t> EditedStatements(StringRef earlier_prints,
                                  const Outline& outline);

}  // namespace fluid2phi
