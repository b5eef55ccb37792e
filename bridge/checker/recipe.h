// A recipe is a case without its element values: small enough to be varied and
// repaired, and it keeps what was learned about valid inputs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/case.h"
#include "checker/operator_facts.h"
#include "checker/random.h"
#include "checker/values.h"

namespace fluid2phi::checker {

struct SlotRecipe {
  // One per tensor. An absent slot keeps them for when it comes back.
  std::vector<Shape> shapes;
  bool present = true;
  // Empty: the recipe's type.
  std::optional<phi::DataType> dtype;
  Bounds bounds;
  int lod_levels = 0;
};

struct Recipe {
  phi::DataType dtype = phi::DataType::FLOAT32;
  std::map<std::string, SlotRecipe> inputs;
  // Those left out take their defaults.
  paddle::framework::AttributeMap attrs;
  // The number of variables in each slot.
  std::map<std::string, int> outputs;
  uint64_t seed = 1;
};

Recipe FreshRecipe(const OperatorFacts& op, Random* random);
// Makes one random change.
void Vary(const OperatorFacts& op, Random* random, Recipe* recipe);
// Keeps a recipe's tensors small, whatever a change or a repair asked for.
bool IsAffordable(const Recipe& recipe);
// The same recipe gives the same case.
Case MakeCase(const OperatorFacts& op, const Recipe& recipe);

// The source's numbers, and the values of the attributes.
std::vector<double> Landmarks(const OperatorFacts& op,
                              const paddle::framework::AttributeMap& attrs);

}  // namespace fluid2phi::checker
