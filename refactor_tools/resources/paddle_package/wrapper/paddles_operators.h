// The ordinary operators of fluid that grad makers use most, for a package that
// has no source for them. They run as Paddle's own functions.
#pragma once

#include "wrapper/run.h"

namespace wrapper {

// Throws NotFound for any other.
void RunPaddlesOperator(const Run& run, const phi::Place& place);

}  // namespace wrapper
