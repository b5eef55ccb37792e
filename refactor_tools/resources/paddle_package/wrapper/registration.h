// Tells Paddle of the custom operators that paddle::OpMetaInfoBuilder made.
//
// Each eager call of any custom operator copies Paddle's whole list of those
// that dynamic mode knows. With a large package's on it, that would take
// milliseconds, so only the few that eager.cc needs get there.
#pragma once

#include <string>

namespace wrapper {

// All that were made so far.
void MakeKnownToPrograms();

// The GIL must be held.
void MakeKnownToDynamicMode(const std::string& name);

}  // namespace wrapper
