// The rules for the custom-operator API of Paddle 2.1 to 2.3.
#pragma once

#include "syntax/unit.h"

namespace fluid2phi {

// Adds them to the unit's `old_api_uses`.
void FindOldApiUses(Unit* unit);

}  // namespace fluid2phi
