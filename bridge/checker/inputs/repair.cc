#include "checker/inputs/repair.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "cases/numbers.h"
#include "cases/variables.h"
#include "checker/inputs/vary.h"

namespace fluid2phi::checker {
namespace {

constexpr int64_t kLargeSize = 64;

// "What is `got` should stand in `relation` to `wanted`."
struct Demand {
  std::string got, relation, wanted;
};

std::string Mirrored(std::string relation) {
  if (relation[0] == '<' || relation[0] == '>')
    relation[0] = relation[0] == '<' ? '>' : '<';
  return relation;
}

// Empty unless the text is a list of positive sizes.
Shape ParseShape(const std::string& text) {
  Shape shape;
  for (const absl::string_view size : absl::StrSplit(text, ',')) {
    if (!absl::SimpleAtoi(size, &shape.emplace_back()) || shape.back() < 1)
      return {};
  }
  return shape;
}

// Operands are printed with six digits.
bool IsAbout(double held, double value) {
  return held == value || std::abs(held - value) <= 1e-5 * std::abs(value) ||
         (std::isnan(held) && std::isnan(value));
}

std::optional<size_t> PositionOf(const TensorData& tensor, double value) {
  for (size_t i = 0, count = CountNumbers(tensor); i < count; ++i) {
    if (IsAbout(static_cast<double>(NumberAt(tensor, i)), value)) return i;
  }
  return std::nullopt;
}

class Repairs {
 public:
  Repairs(const OperatorFacts& op, const Case& call, std::string message,
          Random* random, Recipe* recipe)
      : op_(op),
        call_(call),
        message_(std::move(message)),
        random_(random),
        recipe_(recipe) {}

  void ForDemand(const Demand& demand) {
    double got = 0;
    double wanted = 0;
    if (!absl::SimpleAtod(demand.got, &got) ||
        !absl::SimpleAtod(demand.wanted, &wanted)) {
      ForTypesAndShapes(demand);
      ForVariables(demand);
      ForChoices(demand);
    } else if (std::abs(wanted) < 1e6) {
      ForBounds(got, demand.relation, wanted);
      const double satisfying = Satisfying(
          demand.relation, wanted, static_cast<double>(random_->Between(0, 1)));
      if (demand.relation[1] == '=' &&
          !absl::StrContains("<>", demand.relation[0]))
        ForElements(got, satisfying);
      ForSizes(got, satisfying);
      ForAttributes(got, satisfying);
    }
  }

  void ForGoal(double got, const std::string& relation, double wanted,
               bool is_real, bool guesses) {
    if (!std::isfinite(wanted)) return;
    const double step = is_real ? std::max(std::abs(wanted), 1e-30) *
                                      random_->Pick({1e-5, 1e-3, 0.1, 1.0})
                                : 1;
    const double target = relation == "=="  ? wanted
                          : relation == "<" ? wanted - step
                                            : wanted + step;
    if (guesses) return ForComputedOperand(got, target, is_real);
    ForElements(got, target);
    ForAttributes(got, target);
    if (!is_real) {
      ForSizes(got, target);
      // Compilers turn "n > 5" into "n - 1 > 4", and the like.
      if (repairs_.empty()) ForSizes(got + 1, target + 1);
      return;
    }
    ForElements(-got, -target);
    Offer("", [this, wanted] {
      recipe_->landmarks = {wanted};
      recipe_->on_grid = random_->Chance(0.3);
      recipe_->seed = random_->Seed();
    });
  }

  // What the message names, whatever it says of it.
  void ForWords() {
    const bool wants_lod =
        absl::StrContains(absl::AsciiStrToLower(message_), "lod");
    for (auto& [name, slot] : recipe_->inputs) {
      if (wants_lod && slot.lod_levels != 1)
        Offer(name, [&slot = slot] { slot.lod_levels = 1; });
      if (!slot.present && absl::StrContains(message_, name))
        Offer("", [&slot = slot] { slot.present = true; });
    }
    for (const AttributeFacts& attribute : op_.attributes) {
      if (attribute.name.size() > 2 &&
          absl::StrContains(message_, attribute.name))
        Offer("", [this, &attribute] {
          DrawAttribute(op_, attribute, random_, recipe_);
        });
    }
    ForQuotedChoices();
  }

  // An index was too large, or a tensor shorter than another.
  void ForOutOfBounds() {
    for (auto& [name, slot] : recipe_->inputs) {
      if (!slot.present) continue;
      const Shape other =
          recipe_->inputs.at(random_->Pick(op_.inputs).name).shapes.front();
      if (slot.shapes.front() != other)
        Offer(name, [&slot = slot, other] {
          slot.shapes.assign(slot.shapes.size(), other);
        });
      if (!IsInteger(slot.dtype.value_or(recipe_->dtype))) continue;
      Offer("", [this, &slot = slot, other] {
        slot.bounds = {0, static_cast<double>(
                              std::max<int64_t>(random_->Pick(other) - 1, 0))};
      });
    }
  }

  bool ApplyOne() {
    if (!repairs_.empty()) random_->Pick(repairs_)();
    return !repairs_.empty();
  }

 private:
  // A slot or attribute that the message names is the likelier cause.
  void Offer(const std::string& name, const std::function<void()>& repair) {
    repairs_.insert(repairs_.end(),
                    !name.empty() && absl::StrContains(message_, name) ? 4 : 1,
                    repair);
  }

  static double Satisfying(const std::string& relation, double wanted,
                           double slack) {
    if (relation == "==") return wanted;
    if (relation[0] == '<') return wanted - slack - (relation == "<" ? 1 : 0);
    return wanted + slack + (relation == ">=" ? 0 : 1);
  }

  // Sizes, counts of elements, attributes and an element of each input.
  std::vector<double> SomeNumbers(bool with_sizes) {
    std::vector<double> numbers;
    for (const auto& slot : call_.inputs) {
      const TensorData& tensor = slot.second.front();
      if (!tensor.bytes.empty())
        numbers.push_back(static_cast<double>(
            NumberAt(tensor, random_->Index(CountNumbers(tensor)))));
      if (!with_sizes || tensor.dims.empty()) continue;
      numbers.push_back(static_cast<double>(random_->Pick(tensor.dims)));
      numbers.push_back(static_cast<double>(CountElements(tensor.dims)));
    }
    for (const AttributeFacts& attribute : op_.attributes) {
      const auto set = recipe_->attrs.find(attribute.name);
      if (set == recipe_->attrs.end()) continue;
      std::visit(
          [&numbers](const auto& value) {
            using T = std::decay_t<decltype(value)>;
            if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
              numbers.push_back(static_cast<double>(value));
            } else if constexpr (std::is_same_v<T, std::vector<int>>) {
              numbers.insert(numbers.end(), value.begin(), value.end());
            }
          },
          set->second);
    }
    return numbers;
  }

  // Guesses that the operand is a remainder, a sum or a product of some number
  // in the case, as in `n % 64 == 37`, `axis - 100 <= 5` and `rows * cols >
  // 4096`.
  void ForComputedOperand(double got, double target, bool is_real) {
    const std::vector<double> numbers = SomeNumbers(!is_real);
    if (numbers.empty()) return;
    const double now = random_->Pick(numbers);
    double next = random_->Pick(
        {target, now + target - got, got == 0 ? target : now * target / got});
    if (!std::isfinite(next)) return;
    if (!is_real) next = std::ceil(next);
    ForElements(now, next);
    ForAttributes(now, next);
    if (!is_real) ForSizes(now, next);
  }

  void ForTypesAndShapes(const Demand& demand) {
    const phi::DataType dtype = DataTypeNamed(demand.wanted);
    const Shape got = ParseShape(demand.got);
    const Shape wanted = ParseShape(demand.wanted);
    for (auto& [name, slot] : recipe_->inputs) {
      if (!slot.present) continue;
      if (dtype != phi::DataType::UNDEFINED &&
          slot.dtype.value_or(recipe_->dtype) == DataTypeNamed(demand.got)) {
        Offer(name, [this, &slot = slot, dtype] {
          slot.dtype =
              dtype == recipe_->dtype ? std::nullopt : std::optional(dtype);
        });
      }
      for (Shape& shape : slot.shapes) {
        if (shape == got && !wanted.empty())
          Offer(name, [&shape, wanted] { shape = wanted; });
      }
    }
  }

  // An output that has to be its input, as a running mean is.
  void ForVariables(const Demand& demand) {
    for (const auto& input : recipe_->inputs) {
      for (const auto& output : recipe_->outputs) {
        if (demand.got == VariableName("in", input.first, 0) &&
            demand.wanted == VariableName("out", output.first, 0))
          Offer(input.first, [this, &input, &output] {
            recipe_->in_place[output.first] = input.first;
          });
      }
    }
  }

  // The attributes that hold a string, each with its name.
  std::vector<std::pair<std::string, std::string*>> Choices() const {
    std::vector<std::pair<std::string, std::string*>> choices;
    for (auto& [name, value] : recipe_->attrs) {
      auto* text = std::get_if<std::string>(&value);
      if (text != nullptr && !text->empty()) choices.emplace_back(name, text);
    }
    return choices;
  }

  void ForChoices(const Demand& demand) {
    for (const auto& [name, text] : Choices()) {
      if (demand.relation == "==" && *text == demand.got)
        Offer(name, [text = text, wanted = demand.wanted] { *text = wanted; });
    }
  }

  // A message that repeats an attribute's value often lists the right ones.
  void ForQuotedChoices() {
    const std::set<std::string> words =
        absl::StrSplit(message_, absl::ByAnyChar(" \t\n\"'`,.:;()[]{}=/|"));
    for (const auto& [name, text] : Choices()) {
      if (words.count(*text) == 0) continue;
      for (const std::string& other : op_.strings) {
        if (other != *text && !other.empty() && words.count(other) > 0)
          Offer("", [text = text, &other] { *text = other; });
      }
    }
  }

  void ForBounds(double got, const std::string& relation, double wanted) {
    if (relation == "==" || relation == "!=") return;
    for (const auto& [name, tensors] : call_.inputs) {
      if (std::none_of(
              tensors.begin(), tensors.end(),
              [got](const TensorData& each) { return PositionOf(each, got); }))
        continue;
      const double step = IsInteger(tensors.front().dtype) ? 1 : 1e-2;
      const double margin = relation.size() == 1 ? step : 0;
      Offer(name, [&bounds = recipe_->inputs.at(name).bounds, relation, wanted,
                   margin] {
        if (relation[0] == '<') {
          bounds.high = wanted - margin;
        } else {
          bounds.low = wanted + margin;
        }
        if (bounds.low > bounds.high) bounds = {};
      });
    }
  }

  void ForElements(double got, double wanted) {
    for (const auto& [name, tensors] : call_.inputs) {
      // Among many real numbers, a whole one is there by chance.
      if (got == std::floor(got) && !IsInteger(tensors.front().dtype) &&
          !message_.empty())
        continue;
      const std::optional<size_t> position = PositionOf(tensors.front(), got);
      if (!position) continue;
      Offer(name, [&slot = recipe_->inputs.at(name), at = *position, wanted] {
        slot.pinned[at] = wanted;
        if (!slot.bounds.Holds(wanted)) slot.bounds = {};
      });
    }
  }

  void ForSizes(double got_real, double wanted_real) {
    if (got_real != std::floor(got_real) ||
        std::abs(got_real) > kHugeElements || wanted_real < 0 ||
        wanted_real > kHugeElements)
      return;
    const auto got = static_cast<int64_t>(got_real);
    const auto wanted = static_cast<int64_t>(wanted_real);
    for (auto& [name, slot] : recipe_->inputs) {
      if (!slot.present) continue;
      ForSequences(name, got, wanted, &slot);
      for (Shape& shape : slot.shapes) ForShape(name, got, wanted, &shape);
    }
    if (wanted < 1 || wanted > 16) return;
    for (const SlotFacts& facts : op_.inputs) {
      std::vector<Shape>& shapes = recipe_->inputs.at(facts.name).shapes;
      if (facts.list && got == static_cast<int64_t>(shapes.size()))
        Offer(facts.name, [this, &shapes, wanted] {
          if (message_.empty())
            ResizeLists(op_, shapes.size(), wanted, recipe_);
          shapes.resize(wanted, Shape(shapes.back()));
        });
    }
    for (const SlotFacts& facts : op_.outputs) {
      std::vector<bool>& entries = recipe_->outputs[facts.name];
      if (facts.list && got == static_cast<int64_t>(entries.size()))
        Offer(facts.name, [&entries, wanted] { entries.resize(wanted, true); });
    }
  }

  void ForSequences(const std::string& name, int64_t got, int64_t wanted,
                    SlotRecipe* slot) {
    if (got == slot->lod_levels && wanted <= 3)
      Offer(name,
            [slot, wanted] { slot->lod_levels = static_cast<int>(wanted); });
    const phi::LoD& lod = call_.inputs.at(name).front().lod;
    if (lod.empty() || wanted > 64) return;
    const auto offsets = static_cast<int64_t>(lod.front().size());
    if (got == offsets || got == offsets - 1)
      Offer(name, [this, count = wanted - (got == offsets ? 1 : 0)] {
        recipe_->sequences = std::max<int64_t>(count, 1);
      });
  }

  // Shapes that were equal often have to stay so.
  void OfferShape(const std::string& name, Shape* shape, const Shape& changed) {
    Offer(name, [this, shape, changed] {
      const Shape old = std::exchange(*shape, changed);
      if (random_->Chance(message_.empty() ? 0.8 : 0.3)) {
        ForEachShape(recipe_, [&](Shape& each) {
          if (each == old) each = changed;
        });
      }
    });
  }

  // Sets some sizes to 1 before another grows. Not always all of them: the code
  // may have asked for those first, as in `channels == 3 && height == 224`.
  void MakeRoom(Shape* shape) {
    const bool keeps_large = random_->Chance(0.85);
    const size_t axes = random_->Pick<size_t>(
        {1, 1, shape->size(), random_->Index(shape->size())});
    std::replace_if(
        shape->begin(),
        shape->begin() +
            static_cast<ptrdiff_t>(message_.empty() ? axes : shape->size()),
        [&](int64_t size) { return size <= kLargeSize || !keeps_large; }, 1);
  }

  void ForShape(const std::string& name, int64_t got, int64_t wanted,
                Shape* shape) {
    constexpr int64_t kHighestRank = 8;
    if (got == static_cast<int64_t>(shape->size()) && wanted >= 1 &&
        wanted <= kHighestRank) {
      Shape changed = *shape;
      changed.resize(wanted, random_->Between(1, wanted > 4 ? 2 : 4));
      OfferShape(name, shape, changed);
    }
    if (wanted == 0 && !message_.empty()) return;
    if (got == CountElements(*shape)) {
      Shape changed(random_->Chance(0.3) ? 1 : shape->size(), 1);
      changed[random_->Index(changed.size())] = wanted;
      OfferShape(name, shape, changed);
    }
    for (size_t axis = 0; axis < shape->size(); ++axis) {
      if ((*shape)[axis] != got) continue;
      Shape changed = *shape;
      if (wanted > kLargeSize) MakeRoom(&changed);
      changed[axis] = wanted;
      OfferShape(name, shape, changed);
    }
  }

  void ForAttributes(double got, double wanted) {
    if (std::abs(wanted) > 1e9) return;
    for (const AttributeFacts& attribute : op_.attributes) {
      const auto set = recipe_->attrs.find(attribute.name);
      if (set == recipe_->attrs.end()) continue;
      ForAttribute<int>(attribute.name, got, wanted, &set->second);
      ForAttribute<int64_t>(attribute.name, got, wanted, &set->second);
      ForAttribute<float>(attribute.name, got, wanted, &set->second);
      if (auto* text = std::get_if<std::string>(&set->second);
          text != nullptr && message_.empty())
        ForText(got, wanted, text);
    }
  }

  // Its length, or one of its characters.
  void ForText(double got, double wanted, std::string* text) {
    constexpr double kLongest = 256;
    if (got == static_cast<double>(text->size()) && wanted >= 0 &&
        wanted <= kLongest)
      Offer("",
            [text, wanted] { text->resize(static_cast<size_t>(wanted), 'x'); });
    for (char& each : *text) {
      if (each == got && wanted >= ' ' && wanted <= '~')
        Offer("", [&each, wanted] { each = static_cast<char>(wanted); });
    }
  }

  template <typename T>
  void ForAttribute(const std::string& name, double got, double wanted,
                    paddle::framework::Attribute* attribute) {
    const auto for_value = [&](T& value) {
      if (IsAbout(value, got))
        Offer(name, [&value, wanted] { value = static_cast<T>(wanted); });
    };
    if (auto* value = std::get_if<T>(attribute)) for_value(*value);
    if (auto* list = std::get_if<std::vector<T>>(attribute)) {
      std::for_each(list->begin(), list->end(), for_value);
      if (got == static_cast<double>(list->size()) && wanted >= 0 &&
          wanted <= 12) {
        Offer(name, [this, list, wanted] {
          list->resize(static_cast<size_t>(wanted),
                       static_cast<T>(random_->Between(0, 2)));
        });
      }
    }
  }

  const OperatorFacts& op_;
  const Case& call_;
  // Empty when steering.
  std::string message_;
  Random* random_;
  Recipe* recipe_;
  std::vector<std::function<void()>> repairs_;
};

}  // namespace

bool Repair(const OperatorFacts& op, const Case& call, const Failure& failure,
            Random* random, Recipe* recipe) {
  Repairs repairs(op, call, failure.message, random, recipe);
  if (!failure.relation.empty()) {
    repairs.ForDemand({failure.left, failure.relation, failure.right});
    repairs.ForDemand(
        {failure.right, Mirrored(failure.relation), failure.left});
  }
  if (failure.kind == kOutOfBounds) {
    repairs.ForOutOfBounds();
  } else {
    repairs.ForWords();
  }
  return repairs.ApplyOne();
}

bool Steer(const OperatorFacts& op, const Goal& goal, bool may_guess,
           Random* random, Recipe* recipe) {
  const Case call = MakeCase(op, *recipe);
  const auto steer = [&](bool guesses) {
    Repairs repairs(op, call, "", random, recipe);
    if (!goal.left_is_constant)
      repairs.ForGoal(goal.left, goal.relation, goal.right, goal.is_real,
                      guesses);
    repairs.ForGoal(goal.right, Mirrored(goal.relation), goal.left,
                    goal.is_real, guesses);
    return repairs.ApplyOne();
  };
  // A small operand is often found in the case by chance.
  if (may_guess && random->Chance(0.4)) return steer(true);
  return steer(false) || (may_guess && steer(true));
}

}  // namespace fluid2phi::checker
