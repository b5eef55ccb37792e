// A recipe is a case without its element values: small enough to be varied and
// repaired, and it keeps what was learned about valid inputs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/inputs/values.h"
#include "checker/operator_facts.h"

namespace fluid2phi::checker {

struct SlotRecipe {
  // One per tensor. An absent slot keeps them for when it comes back.
  std::vector<Shape> shapes;
  bool present = true;
  // Empty: the recipe's type.
  std::optional<phi::DataType> dtype;
  Bounds bounds;
  int lod_levels = 0;
  // SelectedRows, of which the shape's first size is the height.
  bool sparse = false;
  // By position, elements of the first tensor that were chosen, not drawn.
  std::map<size_t, double> pinned;
  // A user's tensors, which serve while the shapes are theirs.
  std::shared_ptr<const std::vector<TensorData>> given;
};

struct Recipe {
  phi::DataType dtype = phi::DataType::FLOAT32;
  std::map<std::string, SlotRecipe> inputs;
  // Those left out take their defaults.
  paddle::framework::AttributeMap attrs;
  std::map<std::string, std::vector<bool>> outputs;
  // By output, the input whose variable it has to be.
  std::map<std::string, std::string> in_place;
  bool sparse_outputs = false;
  // In each LoD that has enough rows. Zero: any number.
  int64_t sequences = 0;
  // Values that the code was seen to compare with.
  std::vector<double> landmarks;
  bool on_grid = false;
  uint64_t seed = 1;
};

inline constexpr int64_t kUsualElements = 2000;
// For a case that aims at a threshold in the code.
inline constexpr int64_t kMostElements = 140'000;
// For the few such cases that the search can afford beyond that.
inline constexpr int64_t kHugeElements = 4'500'000;

// Of the largest tensor; more than any limit if that overflows.
int64_t CountElements(const Recipe& recipe);
// The same recipe gives the same case.
Case MakeCase(const OperatorFacts& op, const Recipe& recipe);
Recipe RecipeOf(const OperatorFacts& op, const Case& call);
Palette PaletteOf(const OperatorFacts& op, const Recipe& recipe);

// Lists of one length often have to stay so: resizes all that have `from`
// entries.
void ResizeLists(const OperatorFacts& op, size_t from, size_t to,
                 Recipe* recipe);

template <typename Change>
void ForEachShape(Recipe* recipe, Change change) {
  for (auto& input : recipe->inputs) {
    for (Shape& shape : input.second.shapes) change(shape);
  }
}

}  // namespace fluid2phi::checker
