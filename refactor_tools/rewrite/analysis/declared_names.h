#pragma once

#include "syntax/unit.h"

namespace fluid2phi {

// Records what each of the qualified names stands for, if it is declared.
void LookUpNames(const std::vector<std::string>& names, Unit* unit);

}  // namespace fluid2phi
