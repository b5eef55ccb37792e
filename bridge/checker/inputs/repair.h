// Changes a recipe so that a comparison in the code goes another way. It
// guesses which rank, size, type, element or attribute was compared, by looking
// for the operands in the case. Both functions are false if nothing matches.
#pragma once

#include "checker/inputs/recipe.h"

namespace fluid2phi::checker {

// For the check that rejected `call`, or the fault that ended it.
bool Repair(const OperatorFacts& op, const Case& call, const Failure& failure,
            Random* random, Recipe* recipe);

// Makes `left` stand in `relation` ("<", "==" or ">") to `right`.
struct Goal {
  double left = 0;
  std::string relation;
  double right = 0;
  bool is_real = false;
  bool left_is_constant = false;
};
// With `may_guess`, also where the operand is nowhere in the case, because the
// code computed it.
bool Steer(const OperatorFacts& op, const Goal& goal, bool may_guess,
           Random* random, Recipe* recipe);

}  // namespace fluid2phi::checker
