// Finds where a function takes a value from a tensor if there is one, and else
// from an attribute: what phi passes as one Scalar or IntArray.
#pragma once

#include "port/analysis/context_values.h"

namespace fluid2phi {

ValueChoices FindValueChoices(const clang::FunctionDecl& version,
                              const ContextValues& values, Unit* unit);

}  // namespace fluid2phi
