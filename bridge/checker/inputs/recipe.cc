#include "checker/inputs/recipe.h"

#include <algorithm>
#include <numeric>

#include "cases/numbers.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

// Equal row counts get equal LoD, which is what operators on two sequences
// want.
phi::LoD DrawLoD(int levels, int64_t rows, const Recipe& recipe) {
  Random random(recipe.seed + rows);
  const bool with_empty_ones = recipe.seed % 8 == 0;
  phi::LoD lod(levels);
  for (auto level = lod.rbegin(); level != lod.rend(); ++level) {
    const int64_t sequences = level + 1 == lod.rend() ? recipe.sequences : 0;
    std::multiset<size_t> ends;
    for (int64_t end = 1; end < rows; ++end) {
      const auto missing = static_cast<double>(
          sequences - 1 - static_cast<int64_t>(ends.size()));
      if (random.Chance(
              sequences > 0 ? missing / static_cast<double>(rows - end) : 0.4))
        ends.insert(end);
    }
    if (with_empty_ones && sequences == 0) ends.insert(random.Between(0, rows));
    while (with_empty_ones && static_cast<int64_t>(ends.size()) + 1 < sequences)
      ends.insert(random.Between(0, rows));
    ends.insert({0, static_cast<size_t>(rows)});
    level->assign(ends.begin(), ends.end());
    rows = static_cast<int64_t>(level->size()) - 1;
  }
  return lod;
}

// Rows may repeat, and come in any order.
void MakeSparse(uint64_t seed, TensorData* tensor) {
  tensor->height = tensor->dims.front();
  Random random(seed + tensor->height);
  tensor->rows.resize(tensor->height == 0 || random.Chance(0.05)
                          ? 0
                          : random.Between(1, tensor->height));
  for (int64_t& row : tensor->rows) row = random.Between(0, tensor->height - 1);
  tensor->dims.front() = static_cast<int64_t>(tensor->rows.size());
}

Shape CompleteDims(const TensorData& tensor) {
  Shape dims = tensor.dims.empty() ? Shape{1} : tensor.dims;
  if (tensor.is_sparse()) dims.front() = tensor.height;
  return dims;
}

TensorData MakeTensor(const Recipe& recipe, const SlotRecipe& slot,
                      size_t index, const Palette& palette, Random* random) {
  const phi::DataType dtype = slot.dtype.value_or(recipe.dtype);
  const Shape& shape = slot.shapes[index];
  if (slot.given && index < slot.given->size() &&
      CompleteDims((*slot.given)[index]) == shape &&
      (*slot.given)[index].has_memory)
    return Converted((*slot.given)[index], dtype);
  TensorData tensor{
      shape, dtype,
      random->Chance(0.1) ? phi::DataLayout::NHWC : phi::DataLayout::NCHW};
  if (slot.sparse) {
    MakeSparse(recipe.seed % 2 == 0 ? recipe.seed : random->Seed(), &tensor);
  } else {
    tensor.lod = DrawLoD(slot.lod_levels, shape.front(), recipe);
  }
  FillValues(slot.bounds, palette, random, &tensor);
  return tensor;
}

}  // namespace

int64_t CountElements(const Recipe& recipe) {
  int64_t most = 0;
  for (const auto& input : recipe.inputs) {
    for (Shape shape : input.second.shapes) {
      // The other sizes of an empty tensor may still make an output.
      std::replace(shape.begin(), shape.end(), 0, 1);
      const int64_t count = CountElements(shape);
      most = std::max(most, count < 0 ? INT64_MAX : count);
    }
  }
  return most;
}

Palette PaletteOf(const OperatorFacts& op, const Recipe& recipe) {
  Palette palette{op.numbers, {}, recipe.on_grid};
  // These count thrice, as they are more often thresholds than a literal is.
  for (const double landmark : recipe.landmarks)
    palette.landmarks.insert(palette.landmarks.end(), 3, landmark);
  for (const AttributeFacts& attribute : op.attributes) {
    const auto set = recipe.attrs.find(attribute.name);
    if (set == recipe.attrs.end()) continue;
    if (const auto* real = std::get_if<float>(&set->second))
      palette.landmarks.insert(palette.landmarks.end(), 3, *real);
    if (const auto* whole = std::get_if<int>(&set->second))
      palette.landmarks.push_back(*whole);
  }
  for (const auto& input : recipe.inputs) {
    if (input.second.present)
      palette.shapes.push_back(input.second.shapes.front());
  }
  return palette;
}

Case MakeCase(const OperatorFacts& op, const Recipe& recipe) {
  Case call{op.name, {}, recipe.attrs, recipe.outputs, recipe.seed};
  if (recipe.inputs.count(op.data_type) == 0 && !op.data_type.empty())
    call.attrs[op.data_type] = phi::TransToProtoVarType(recipe.dtype);
  for (const auto& [output, input] : recipe.in_place) {
    if (recipe.inputs.at(input).present &&
        recipe.outputs.at(output).size() ==
            recipe.inputs.at(input).shapes.size())
      call.in_place[output] = input;
  }
  call.same_variable = !call.in_place.empty();
  const Palette palette = PaletteOf(op, recipe);
  // Each slot has its own draws, so that a change to one leaves the others.
  uint64_t seed = recipe.seed;
  for (auto [name, slot] : recipe.inputs) {
    Random random(++seed);
    if (!slot.present) continue;
    for (const SlotFacts& facts : op.inputs) {
      if (facts.one_element && facts.name == name)
        slot.shapes.assign(slot.shapes.size(), {1});
    }
    std::vector<TensorData>& tensors = call.inputs[name];
    for (size_t i = 0; i < slot.shapes.size(); ++i)
      tensors.push_back(MakeTensor(recipe, slot, i, palette, &random));
    for (const auto& [position, value] : slot.pinned) {
      if (position < CountNumbers(tensors.front()) && slot.bounds.Holds(value))
        SetNumber(position, value, &tensors.front());
    }
  }
  for (const auto& [name, wanted] : recipe.outputs) {
    if (wanted.empty()) call.outputs.erase(name);
    if (!wanted.empty() && recipe.sparse_outputs)
      call.held[name].assign(wanted.size(), EmptySelectedRows());
  }
  return call;
}

void ResizeLists(const OperatorFacts& op, size_t from, size_t to,
                 Recipe* recipe) {
  for (const SlotFacts& facts : op.inputs) {
    std::vector<Shape>& shapes = recipe->inputs.at(facts.name).shapes;
    if (facts.list && shapes.size() == from)
      shapes.resize(to, Shape(shapes.back()));
  }
  for (const SlotFacts& facts : op.outputs) {
    std::vector<bool>& wanted = recipe->outputs[facts.name];
    if (facts.list && wanted.size() == from) wanted.resize(to, true);
  }
}

Recipe RecipeOf(const OperatorFacts& op, const Case& call) {
  Recipe recipe{phi::DataType::FLOAT32, {}, call.attrs, call.outputs};
  const std::string& typed =
      call.inputs.count(op.data_type) > 0 || op.inputs.empty()
          ? op.data_type
          : op.inputs.front().name;
  for (const TensorData& tensor :
       paddle::framework::SlotEntries(call.inputs, typed))
    recipe.dtype = tensor.dtype;
  for (const SlotFacts& facts : op.inputs) {
    const std::vector<TensorData>& tensors =
        paddle::framework::SlotEntries(call.inputs, facts.name);
    SlotRecipe& slot = recipe.inputs[facts.name];
    slot.present = !tensors.empty() && !tensors.front().is_absent();
    if (!slot.present) {
      slot.shapes = {{1}};
      if (!facts.dtypes.empty()) slot.dtype = facts.dtypes.front();
      continue;
    }
    for (const TensorData& tensor : tensors)
      slot.shapes.push_back(CompleteDims(tensor));
    if (tensors.front().dtype != recipe.dtype)
      slot.dtype = tensors.front().dtype;
    slot.lod_levels = static_cast<int>(tensors.front().lod.size());
    slot.sparse = tensors.front().is_sparse();
    slot.given = std::make_shared<std::vector<TensorData>>(tensors);
  }
  return recipe;
}

}  // namespace fluid2phi::checker
