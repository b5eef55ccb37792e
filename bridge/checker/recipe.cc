#include "checker/recipe.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/match.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

using paddle::framework::Attribute;

// A whole number of the source within [low, high], or else any in that range.
int64_t SourceInteger(const OperatorFacts& op, int64_t low, int64_t high,
                      Random* random) {
  const double number = op.numbers.empty() ? 0.5 : random->Pick(op.numbers);
  const bool fits = number == std::floor(number) &&
                    number >= static_cast<double>(low) &&
                    number <= static_cast<double>(high);
  return fits ? static_cast<int64_t>(number) : random->Between(low, high);
}

int64_t DrawSize(const OperatorFacts& op, Random* random) {
  if (random->Chance(0.2)) return SourceInteger(op, 1, 16, random);
  return random->Chance(0.15) ? random->Pick({4, 8, 9, 12, 17})
                              : random->Between(1, 5);
}

Shape DrawShape(const OperatorFacts& op, Random* random) {
  Shape shape(random->Pick({1, 1, 2, 2, 2, 3, 3, 4, 4, 5}));
  for (int64_t& size : shape) size = DrawSize(op, random);
  return shape;
}

// A shape that stands to `base` as a bias, a label or a weight would.
Shape DrawRelatedShape(const OperatorFacts& op, Shape base, Random* random) {
  switch (random->Between(0, 7)) {
    case 0:
      return {random->Pick(base)};
    case 1:
      return {1, base.back()};
    case 2:
      return {base.front(), 1};
    case 3:
      return {1};
    case 4:
      return {base.back(), DrawSize(op, random)};
    case 5:
      base.back() = 1;
      return base;
    case 6:
      base[random->Index(base.size())] = DrawSize(op, random);
      return base;
    default:
      return DrawShape(op, random);
  }
}

template <typename T>
T DrawScalar(const OperatorFacts& op, Random* random) {
  if constexpr (std::is_same_v<T, bool>) {
    return random->Chance(0.5);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return op.strings.empty() ? "" : random->Pick(op.strings);
  } else if constexpr (std::is_integral_v<T>) {
    return random->Chance(0.2) ? SourceInteger(op, -3, 64, random)
                               : random->Pick({-2, -1, 0, 1, 1, 2, 2, 3, 4});
  } else {
    const double in_source =
        op.numbers.empty() ? 1
                           : std::clamp(random->Pick(op.numbers), -1e6, 1e6);
    return random->Pick({random->Real(0, 1), random->Real(0, 1),
                         random->Real(-3, 3), 0.0, 1.0, in_source});
  }
}

template <typename T>
Attribute DrawValue(const OperatorFacts& op, bool list, Random* random) {
  if (!list)
    return DrawScalar<std::conditional_t<std::is_same_v<T, double>, float, T>>(
        op, random);
  std::vector<T> values;
  for (int count = random->Pick({0, 1, 1, 2, 2, 2, 3, 4}); count > 0; --count) {
    values.push_back(DrawScalar<T>(op, random));
  }
  return values;
}

void DrawAttribute(const OperatorFacts& op, const AttributeFacts& attribute,
                   Random* random, Recipe* recipe) {
  const bool list = absl::EndsWith(attribute.type, "[]");
  const std::string element =
      attribute.type.substr(0, attribute.type.find('['));
  Attribute& value = recipe->attrs[attribute.name];
  if (attribute.type == "int" && absl::EndsWith(attribute.name, "dtype")) {
    value = random->Pick({0, 2, 3, 5, 6});
  } else if (element == "bool") {
    value = DrawValue<bool>(op, list, random);
  } else if (element == "int") {
    value = DrawValue<int>(op, list, random);
  } else if (element == "int64_t") {
    value = DrawValue<int64_t>(op, list, random);
  } else if (element == "float") {
    value = DrawValue<float>(op, list, random);
  } else if (element == "double") {
    value = DrawValue<double>(op, list, random);
  } else {
    value = DrawValue<std::string>(op, list, random);
  }
}

template <typename Change>
void ForEachShape(Recipe* recipe, Change change) {
  for (auto& input : recipe->inputs) {
    for (Shape& shape : input.second.shapes) change(shape);
  }
}

void VaryInput(const OperatorFacts& op, Random* random, Recipe* recipe) {
  const SlotFacts facts = random->Pick(op.inputs);
  SlotRecipe& slot = recipe->inputs.at(facts.name);
  Shape& shape = slot.shapes[random->Index(slot.shapes.size())];
  const Shape other =
      recipe->inputs.at(random->Pick(op.inputs).name).shapes.front();
  const int64_t old_size = random->Pick(shape);
  const int64_t new_size = DrawSize(op, random);
  switch (random->Between(0, 9)) {
    case 0:
      shape = other;
      break;
    case 1:
      shape = DrawRelatedShape(op, other, random);
      break;
    case 2:
      shape[random->Index(shape.size())] =
          random->Chance(0.5) ? random->Pick(other) : new_size;
      break;
    case 3:
    case 4:
      // Equal sizes are often tied, so they change together.
      ForEachShape(recipe, [&](Shape& each) {
        std::replace(each.begin(), each.end(), old_size, new_size);
      });
      break;
    case 5:
      ForEachShape(
          recipe, [&, old = shape, fresh = DrawShape(op, random)](Shape& each) {
            if (each == old) each = fresh;
          });
      break;
    case 6:
      slot.lod_levels = random->Pick({0, 1, 1, 2});
      break;
    case 7:
      if (facts.list) slot.shapes.resize(random->Between(1, 3), Shape(shape));
      if (!facts.dtypes.empty()) slot.dtype = random->Pick(facts.dtypes);
      break;
    default:
      slot.present = !facts.optional || !slot.present;
  }
}

int DrawOutputCount(const SlotFacts& slot, Random* random) {
  if (slot.optional && random->Chance(0.3)) return 0;
  return slot.list ? static_cast<int>(random->Between(1, 3)) : 1;
}

// Equal row counts get equal LoD, which is what operators on two sequences
// want.
phi::LoD DrawLoD(int levels, int64_t rows, uint64_t seed) {
  Random random(seed + rows);
  phi::LoD lod(levels);
  for (auto level = lod.rbegin(); level != lod.rend(); ++level) {
    *level = {0};
    for (int64_t end = 1; end <= rows; ++end) {
      if (end == rows || random.Chance(0.4)) level->push_back(end);
    }
    rows = static_cast<int64_t>(level->size()) - 1;
  }
  return lod;
}

}  // namespace

Recipe FreshRecipe(const OperatorFacts& op, Random* random) {
  Recipe recipe;
  const Shape base = DrawShape(op, random);
  const double alike = random->Pick({1.0, 0.7, 0.3});
  const int lod_levels = random->Pick({0, 0, 0, 1, 1, 2});
  for (const SlotFacts& facts : op.inputs) {
    SlotRecipe& slot = recipe.inputs[facts.name];
    slot.shapes.assign(
        facts.list ? random->Between(1, 3) : 1,
        random->Chance(alike) ? base : DrawRelatedShape(op, base, random));
    slot.present = !facts.optional || random->Chance(0.4);
    slot.lod_levels = random->Chance(0.7) ? lod_levels : 0;
    if (!facts.dtypes.empty()) slot.dtype = random->Pick(facts.dtypes);
  }
  for (const AttributeFacts& attribute : op.attributes) {
    if (attribute.required || random->Chance(0.5))
      DrawAttribute(op, attribute, random, &recipe);
  }
  for (const SlotFacts& facts : op.outputs)
    recipe.outputs[facts.name] = DrawOutputCount(facts, random);
  return recipe;
}

void Vary(const OperatorFacts& op, Random* random, Recipe* recipe) {
  if (!op.attributes.empty() && random->Chance(op.inputs.empty() ? 1 : 0.35)) {
    const AttributeFacts attribute = random->Pick(op.attributes);
    if (attribute.required || random->Chance(0.8)) {
      DrawAttribute(op, attribute, random, recipe);
    } else {
      recipe->attrs.erase(attribute.name);
    }
  } else if (!op.outputs.empty() && random->Chance(0.1)) {
    const SlotFacts output = random->Pick(op.outputs);
    recipe->outputs[output.name] = DrawOutputCount(output, random);
  } else if (!op.inputs.empty()) {
    VaryInput(op, random, recipe);
  }
}

bool IsAffordable(const Recipe& recipe) {
  constexpr double kMaxElements = 2000;
  for (const auto& input : recipe.inputs) {
    for (const Shape& shape : input.second.shapes) {
      if (std::accumulate(shape.begin(), shape.end(), 1.0,
                          std::multiplies<>()) > kMaxElements)
        return false;
    }
  }
  return true;
}

std::vector<double> Landmarks(const OperatorFacts& op,
                              const paddle::framework::AttributeMap& attrs) {
  std::vector<double> landmarks = op.numbers;
  for (const AttributeFacts& attribute : op.attributes) {
    const auto set = attrs.find(attribute.name);
    const float* value =
        set == attrs.end() ? nullptr : std::get_if<float>(&set->second);
    // Thrice, because an attribute is more often a threshold than a literal is.
    if (value != nullptr) landmarks.insert(landmarks.end(), 3, *value);
  }
  return landmarks;
}

Case MakeCase(const OperatorFacts& op, const Recipe& recipe) {
  Random random(recipe.seed);
  Case call{op.name, {}, recipe.attrs, {}, recipe.seed};
  if (recipe.inputs.count(op.data_type) == 0 && !op.data_type.empty()) {
    call.attrs[op.data_type] = phi::TransToProtoVarType(recipe.dtype);
  }
  const std::vector<double> landmarks = Landmarks(op, recipe.attrs);
  for (const auto& [name, slot] : recipe.inputs) {
    if (!slot.present) continue;
    for (const Shape& shape : slot.shapes) {
      TensorData tensor{
          shape, slot.dtype.value_or(recipe.dtype),
          random.Chance(0.1) ? phi::DataLayout::NHWC : phi::DataLayout::NCHW,
          DrawLoD(slot.lod_levels, shape.front(), recipe.seed)};
      FillValues(slot.bounds, landmarks, &random, &tensor);
      call.inputs[name].push_back(std::move(tensor));
    }
  }
  for (const auto& [name, count] : recipe.outputs) {
    if (count > 0) call.outputs[name].assign(count, true);
  }
  return call;
}

}  // namespace fluid2phi::checker
