// What a user says of valid inputs, which every recipe then obeys.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checker/inputs/recipe.h"

namespace fluid2phi::checker {

struct SlotConstraint {
  // Each size is a number, a name that stands for one size everywhere, or "_".
  std::vector<std::string> shape;
  std::vector<phi::DataType> dtypes;
  std::optional<double> min, max;
  // A size, as in `shape`, that all elements stay under.
  std::string below;
  std::optional<int> lod_levels;
  std::optional<bool> present;
};

struct AttributeConstraint {
  std::vector<paddle::framework::Attribute> one_of;
  // For a number, or each in a list.
  Bounds bounds;
};

struct Constraints {
  std::map<std::string, SlotConstraint> inputs;
  std::map<std::string, AttributeConstraint> attrs;

  bool empty() const { return inputs.empty() && attrs.empty(); }
  void Apply(Random* random, Recipe* recipe) const;
  // Names those that shrinking could break and that the case does not keep,
  // such as "X.shape".
  std::set<std::string> BrokenBy(const Case& call) const;
};

}  // namespace fluid2phi::checker
