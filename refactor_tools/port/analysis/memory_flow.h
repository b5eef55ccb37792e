// Follows a kernel or an InferShape through its helpers, in the order in which
// it runs, to see what it does with the memory of each slot.
#pragma once

#include "syntax/unit.h"

namespace fluid2phi {

// `record` is the registered class, whose overrides virtual calls reach. An
// output that goes where it cannot be followed is taken to be written whole.
MemoryFacts FollowMemory(const clang::CXXRecordDecl& record,
                         const clang::FunctionDecl& function, Unit* unit);

}  // namespace fluid2phi
