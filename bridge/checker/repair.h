#pragma once

#include "checker/recipe.h"

namespace fluid2phi::checker {

// Changes the recipe so that the check which rejected its case may pass. It
// guesses which rank, size, type, value or attribute the check compared, by
// looking for the operands. False if nothing in the recipe matches them.
bool Repair(const Case& rejected, const Failure& failure, Random* random,
            Recipe* recipe);

}  // namespace fluid2phi::checker
