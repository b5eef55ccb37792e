#include "checker/inputs/vary.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

#include "absl/strings/match.h"

namespace fluid2phi::checker {
namespace {

class Draws {
 public:
  Draws(const OperatorFacts& op, Random* random, Recipe* recipe)
      : op_(op), random_(*random), recipe_(*recipe) {}

  void Everything() {
    const Shape base = AnyShape();
    const double alike = random_.Pick({1.0, 0.7, 0.3});
    const int lod_levels = random_.Pick({0, 0, 0, 1, 1, 2});
    const double sparse =
        op_.knows_selected_rows ? random_.Pick({0.0, 0.0, 0.5, 1.0}) : 0;
    for (const SlotFacts& facts : op_.inputs) {
      SlotRecipe& slot = recipe_.inputs[facts.name];
      slot.shapes.assign(facts.list ? random_.Between(1, 3) : 1,
                         random_.Chance(alike) ? base : RelatedShape(base));
      slot.present = !facts.optional || random_.Chance(0.4);
      slot.lod_levels = random_.Chance(0.7) ? lod_levels : 0;
      slot.sparse = random_.Chance(sparse);
      if (!facts.dtypes.empty()) slot.dtype = random_.Pick(facts.dtypes);
    }
    recipe_.sparse_outputs = random_.Chance(sparse);
    recipe_.sequences = random_.Pick({0, 0, 1, 2, 3});
    recipe_.on_grid = random_.Chance(0.15);
    const double set = random_.Pick({0.2, 0.5, 0.8});
    for (const AttributeFacts& attribute : op_.attributes) {
      if (attribute.required || random_.Chance(set)) Attribute(attribute);
    }
    for (const SlotFacts& facts : op_.outputs) Output(facts);
  }

  void OneChange() {
    if (!op_.attributes.empty() &&
        random_.Chance(op_.inputs.empty() ? 0.9 : 0.4)) {
      const AttributeFacts attribute = random_.Pick(op_.attributes);
      if (attribute.required || random_.Chance(0.9)) {
        Attribute(attribute);
      } else {
        recipe_.attrs.erase(attribute.name);
      }
    } else if (!op_.outputs.empty() && random_.Chance(0.08)) {
      Output(random_.Pick(op_.outputs));
    } else if (!op_.inputs.empty()) {
      const SlotFacts facts = random_.Pick(op_.inputs);
      SlotRecipe& slot = recipe_.inputs.at(facts.name);
      if (random_.Chance(0.6))
        return ChangeShape(&slot.shapes[random_.Index(slot.shapes.size())]);
      ChangeSlot(facts, &slot);
    }
  }

  void Attribute(const AttributeFacts& attribute) {
    const bool list = absl::EndsWith(attribute.type, "[]");
    const std::string element =
        attribute.type.substr(0, attribute.type.find('['));
    paddle::framework::Attribute& value = recipe_.attrs[attribute.name];
    if (attribute.type == "int" && absl::EndsWith(attribute.name, "dtype")) {
      value = random_.Pick({-1, 0, 2, 3, 4, 5, 5, 6, 6, 20});
    } else if (element == "bool") {
      Draw<bool>(list, &value);
    } else if (element == "int") {
      Draw<int>(list, &value);
    } else if (element == "int64_t") {
      Draw<int64_t>(list, &value);
    } else if (element == "float" || attribute.type == "double") {
      Draw<float>(list, &value);
    } else if (element == "double") {
      value = List<double>();
    } else {
      Draw<std::string>(list, &value);
    }
  }

 private:
  // A whole number of the source within [low, high], or else any in that range.
  int64_t SourceInteger(int64_t low, int64_t high) {
    const double number = op_.numbers.empty() ? 0.5
                                              : random_.Pick(op_.numbers) *
                                                    random_.Pick({1, 1, 1, -1});
    const bool fits = number == std::floor(number) &&
                      number >= static_cast<double>(low) &&
                      number <= static_cast<double>(high);
    return fits ? static_cast<int64_t>(number) : random_.Between(low, high);
  }

  // One that the draws of small numbers would never meet, if the source has
  // any.
  std::optional<int> LargeSourceInteger() {
    std::vector<int> large;
    for (const double number : op_.numbers) {
      if (number == std::floor(number) && std::abs(number) > 100 &&
          std::abs(number) <= 100'000)
        large.push_back(static_cast<int>(number));
    }
    return large.empty() ? std::nullopt : std::optional(random_.Pick(large));
  }

  int64_t Size() {
    if (random_.Chance(0.15)) return SourceInteger(1, 16);
    return random_.Chance(0.15) ? random_.Pick({4, 6, 8, 9, 12, 17})
                                : random_.Between(1, 5);
  }

  Shape AnyShape() {
    Shape shape(random_.Chance(0.05)
                    ? random_.Pick({6, 6, 7})
                    : random_.Pick({1, 1, 2, 2, 2, 3, 3, 4, 4, 5}));
    for (int64_t& size : shape)
      size = shape.size() > 4 ? random_.Between(1, 3) : Size();
    return shape;
  }

  Shape SomeInputsShape() {
    return recipe_.inputs.empty()
               ? AnyShape()
               : recipe_.inputs.at(random_.Pick(op_.inputs).name)
                     .shapes.front();
  }

  // A shape that stands to `base` as a bias, a label or a weight would.
  Shape RelatedShape(Shape base) {
    const auto rank = static_cast<int64_t>(base.size());
    switch (random_.Between(0, 11)) {
      case 0:
        return {random_.Pick(base)};
      case 1:
        return {1, base.back()};
      case 2:
        return {base.front(), 1};
      case 3:
        return {1};
      case 4:
        return {base.back(), Size()};
      case 5:
        base[random_.Chance(0.6) ? base.size() - 1
                                 : random_.Index(base.size())] = 1;
        return base;
      case 6:
        base[random_.Index(base.size())] = Size();
        return base;
      case 7:
        return {base.begin(), base.begin() + random_.Between(1, rank)};
      case 8:
        return {base.end() - random_.Between(1, rank), base.end()};
      case 9:
        return {random_.Chance(0.7) ? rank : 2 * rank};
      default:
        return AnyShape();
    }
  }

  template <typename T>
  T Scalar() {
    if constexpr (std::is_same_v<T, bool>) {
      return random_.Chance(0.5);
    } else if constexpr (std::is_same_v<T, std::string>) {
      if (op_.strings.empty() || random_.Chance(0.03)) return "";
      std::string text = random_.Pick(op_.strings);
      // The code may look for a prefix, a suffix or a part.
      if (random_.Chance(0.08)) {
        const std::string more =
            random_.Chance(0.5) ? "x" : random_.Pick(op_.strings);
        text.insert(random_.Chance(0.5) ? 0 : text.size(), more);
      }
      return text;
    } else if constexpr (std::is_integral_v<T>) {
      if (random_.Chance(0.01))
        return static_cast<T>((int64_t{1} << (sizeof(T) == 8 ? 53 : 24)) + 1);
      if (random_.Chance(0.15)) return SourceInteger(-100, 100);
      if (const std::optional<int> large = LargeSourceInteger();
          large && random_.Chance(0.05))
        return *large;
      if (random_.Chance(0.7))
        return random_.Pick({-2, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4});
      const Shape shape = SomeInputsShape();
      const auto rank = static_cast<int64_t>(shape.size());
      return random_.Chance(0.5) ? random_.Between(-rank - 1, rank)
                                 : random_.Pick(shape);
    } else {
      if (random_.Chance(0.06))
        return random_.Pick<T>({1, -1}) * std::numeric_limits<T>::infinity();
      if (recipe_.on_grid) return static_cast<T>(random_.Between(-1, 4)) / 2;
      const double in_source =
          op_.numbers.empty()
              ? 1
              : std::clamp(random_.Pick(op_.numbers), -1e6, 1e6);
      return random_.Pick({random_.Real(0, 1), random_.Real(0, 1),
                           random_.Real(-3, 3), random_.Real(1, 4), 0.0, 1.0,
                           2.0, 0.1, in_source});
    }
  }

  // Axes, a permutation, a shape, or a few numbers for each axis.
  Shape IntegersForShape() {
    Shape values = SomeInputsShape();
    const auto rank = static_cast<int64_t>(values.size());
    const int64_t kind = random_.Between(0, 3);
    if (kind == 0) {
      if (random_.Chance(0.5))
        values[random_.Index(values.size())] = random_.Pick({-1, 0, 1});
    } else if (kind == 1) {
      std::iota(values.begin(), values.end(), random_.Chance(0.2) ? -rank : 0);
      for (size_t i = values.size(); i > 1; --i)
        std::swap(values[i - 1], values[random_.Index(i)]);
      if (random_.Chance(0.5)) values.resize(random_.Between(1, rank));
    } else {
      const int64_t spatial = std::max<int64_t>(rank - 2, 1);
      values.resize(random_.Pick({rank, 2 * rank, spatial, 2 * spatial}));
      const int64_t low = random_.Between(0, 1);
      for (int64_t& value : values) value = random_.Between(low, low + 2);
    }
    return values;
  }

  template <typename T>
  std::vector<T> List() {
    if constexpr (std::is_same_v<T, int> || std::is_same_v<T, int64_t>) {
      if (random_.Chance(0.5)) {
        const Shape values = IntegersForShape();
        return {values.begin(), values.end()};
      }
    }
    std::vector<T> values;
    for (int count = random_.Pick({0, 1, 1, 2, 2, 2, 3, 4}); count > 0; --count)
      values.push_back(Scalar<T>());
    return values;
  }

  template <typename T>
  void Draw(bool list, paddle::framework::Attribute* value) {
    auto* old = std::get_if<std::vector<T>>(value);
    if (!list) {
      *value = Scalar<T>();
    } else if (old != nullptr && old->size() > 1 && random_.Chance(0.3)) {
      // Fast paths ask for no padding, or for all strides to be 1.
      if constexpr (std::is_arithmetic_v<T>) {
        old->assign(old->size(), static_cast<T>(random_.Pick({0, 0, 1, 1, 2})));
      } else {
        old->assign(old->size(), Scalar<T>());
      }
    } else if (old != nullptr && !old->empty() && random_.Chance(0.6)) {
      const size_t index = random_.Index(old->size());
      (*old)[index] = Scalar<T>();
    } else {
      *value = List<T>();
    }
  }

  void Output(const SlotFacts& facts) {
    std::vector<bool>& wanted = recipe_.outputs[facts.name];
    wanted.assign(facts.optional && random_.Chance(0.3) ? 0
                  : facts.list                          ? random_.Between(1, 3)
                                                        : 1,
                  true);
    if (wanted.size() > 1 && random_.Chance(0.15))
      wanted[random_.Index(wanted.size())] = false;
  }

  // Equal sizes are often tied, so they change together.
  void ReplaceSize(int64_t from, int64_t to) {
    ForEachShape(&recipe_, [&](Shape& each) {
      std::replace(each.begin(), each.end(), from, to);
    });
  }

  void ChangeShape(Shape* shape) {
    const Shape old = *shape;
    const Shape other = SomeInputsShape();
    const size_t axis = random_.Index(old.size());
    const int64_t size = random_.Chance(0.06) ? 0 : Size();
    Shape changed = old;
    switch (random_.Between(0, 11)) {
      case 0:
        *shape = other;
        return;
      case 10:
      case 11:
        // A size of 1 hides a wrong stride.
        for (int64_t& each : changed) {
          if (each < 2 || each > 6) each = random_.Between(2, 4);
        }
        break;
      case 1:
        *shape = RelatedShape(other);
        return;
      case 2:
      case 3:
        (*shape)[axis] = random_.Chance(0.4) ? random_.Pick(other) : size;
        return;
      case 4:
      case 5:
        return ReplaceSize(old[axis], size);
      case 6:
        // As a batch does.
        return ForEachShape(&recipe_, [&](Shape& each) {
          if (axis < each.size() && each[axis] == old[axis]) each[axis] = size;
        });
      case 7:
        changed = AnyShape();
        break;
      case 8:
        changed[axis] = size;
        break;
      default:
        if (old.size() > 6 || (old.size() > 1 && random_.Chance(0.5))) {
          changed.erase(changed.begin() + static_cast<ptrdiff_t>(axis));
        } else {
          changed.insert(
              changed.begin() +
                  random_.Between(0, static_cast<int64_t>(old.size())),
              random_.Between(1, 3));
        }
        *shape = changed;
        if (random_.Chance(0.3)) return;
    }
    ForEachShape(&recipe_, [&](Shape& each) {
      if (each == old) each = changed;
    });
  }

  void ChangeSlot(const SlotFacts& facts, SlotRecipe* slot) {
    using phi::DataType;
    slot->pinned.clear();
    switch (random_.Between(0, 7)) {
      case 0:
        slot->given = nullptr;
        slot->lod_levels = random_.Pick({0, 1, 1, 2});
        recipe_.sequences = random_.Pick({0, 0, 1, 2, 3});
        break;
      case 1:
        if (facts.list && random_.Chance(0.5)) {
          ResizeLists(op_, slot->shapes.size(), random_.Between(1, 7),
                      &recipe_);
        } else if (facts.list) {
          slot->shapes.resize(random_.Between(1, 4),
                              Shape(slot->shapes.back()));
        }
        break;
      case 2:
        if (!facts.dtypes.empty()) slot->dtype = random_.Pick(facts.dtypes);
        if (facts.name != op_.data_type && random_.Chance(0.2))
          slot->dtype = random_.Pick({DataType::INT32, DataType::INT64,
                                      DataType::FLOAT32, DataType::BOOL});
        break;
      case 3:
        slot->given = nullptr;
        slot->bounds = {};
        break;
      case 4:
        recipe_.on_grid = random_.Chance(0.3);
        slot->sparse = op_.knows_selected_rows && !slot->sparse;
        if (random_.Chance(0.5)) recipe_.sparse_outputs = slot->sparse;
        break;
      default:
        slot->present = !facts.optional || !slot->present;
    }
  }

  const OperatorFacts& op_;
  Random& random_;
  Recipe& recipe_;
};

}  // namespace

Recipe FreshRecipe(const OperatorFacts& op, Random* random) {
  Recipe recipe;
  Draws(op, random, &recipe).Everything();
  return recipe;
}

void Vary(const OperatorFacts& op, Random* random, Recipe* recipe) {
  Draws(op, random, recipe).OneChange();
}

void DrawAttribute(const OperatorFacts& op, const AttributeFacts& attribute,
                   Random* random, Recipe* recipe) {
  Draws(op, random, recipe).Attribute(attribute);
}

}  // namespace fluid2phi::checker
