// Draws recipes, and changes them at random.
#pragma once

#include "checker/inputs/recipe.h"

namespace fluid2phi::checker {

Recipe FreshRecipe(const OperatorFacts& op, Random* random);
// Makes one change.
void Vary(const OperatorFacts& op, Random* random, Recipe* recipe);
void DrawAttribute(const OperatorFacts& op, const AttributeFacts& attribute,
                   Random* random, Recipe* recipe);

}  // namespace fluid2phi::checker
