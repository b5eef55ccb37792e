#include "checker/repair.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace fluid2phi::checker {
namespace {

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
bool HoldsValue(const std::vector<TensorData>& tensors, double value) {
  for (const TensorData& tensor : tensors) {
    for (size_t i = 0; i < CountNumbers(tensor); ++i) {
      const auto held = static_cast<double>(NumberAt(tensor, i));
      if (held == value || std::abs(held - value) <= 1e-5 * std::abs(held) ||
          (std::isnan(held) && std::isnan(value))) {
        return true;
      }
    }
  }
  return false;
}

class Repairs {
 public:
  Repairs(const Case& call, const std::string& message, Random* random,
          Recipe* recipe)
      : call_(call), message_(message), random_(random), recipe_(recipe) {}

  void Collect(const Demand& demand) {
    double got = 0;
    double wanted = 0;
    if (!absl::SimpleAtod(demand.got, &got) ||
        !absl::SimpleAtod(demand.wanted, &wanted)) {
      ForTypesAndShapes(demand);
    } else if (std::abs(wanted) < 1e6) {
      ForValues(got, demand.relation, wanted);
      ForNumbers(got, Satisfying(demand.relation, wanted));
    }
  }

  void ForMissingLoD() {
    if (!absl::StrContains(absl::AsciiStrToLower(message_), "lod")) return;
    for (auto& [name, slot] : recipe_->inputs) {
      if (slot.lod_levels != 1)
        Offer(name, [&slot = slot] { slot.lod_levels = 1; });
    }
  }

  bool ApplyOne() {
    if (!repairs_.empty()) random_->Pick(repairs_)();
    return !repairs_.empty();
  }

 private:
  // A slot or attribute that the message names is the likelier cause.
  void Offer(const std::string& name, const std::function<void()>& repair) {
    repairs_.insert(repairs_.end(), absl::StrContains(message_, name) ? 4 : 1,
                    repair);
  }

  double Satisfying(const std::string& relation, double wanted) {
    const auto slack = static_cast<double>(random_->Between(0, 1));
    if (relation == "==") return wanted;
    if (relation[0] == '<') return wanted - slack - (relation == "<" ? 1 : 0);
    return wanted + slack + (relation == ">=" ? 0 : 1);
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

  void ForValues(double got, const std::string& relation, double wanted) {
    if (relation == "==" || relation == "!=") return;
    for (const auto& [name, tensors] : call_.inputs) {
      if (!HoldsValue(tensors, got)) continue;
      const double step =
          tensors.front().dtype < phi::DataType::FLOAT32 ? 1 : 1e-2;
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

  void ForNumbers(double got, double wanted) {
    for (auto& [name, slot] : recipe_->inputs) {
      if (slot.present && got == std::floor(got) && std::abs(got) < 1e6) {
        ForSlot(name, static_cast<int64_t>(got), static_cast<int64_t>(wanted),
                &slot);
      }
    }
    // In the order of their names, so that one seed gives one result.
    std::map<std::string, paddle::framework::Attribute*> attributes;
    for (auto& [name, value] : recipe_->attrs) attributes[name] = &value;
    for (const auto& [name, value] : attributes) {
      ForAttribute<int>(name, got, wanted, value);
      ForAttribute<int64_t>(name, got, wanted, value);
      ForAttribute<float>(name, got, wanted, value);
    }
  }

  void ForSlot(const std::string& name, int64_t got, int64_t wanted,
               SlotRecipe* slot) {
    if (got == slot->lod_levels && wanted >= 0 && wanted <= 3) {
      Offer(name,
            [slot, wanted] { slot->lod_levels = static_cast<int>(wanted); });
    }
    if (wanted < 1) return;
    for (Shape& shape : slot->shapes) {
      if (got == static_cast<int64_t>(shape.size()) && wanted <= 6) {
        Offer(name, [this, &shape, wanted] {
          shape.resize(wanted, random_->Between(1, 4));
        });
      }
      if (got == product(common::make_ddim(shape)))
        Offer(name, [&shape, wanted] { shape = {wanted}; });
      for (int64_t& size : shape) {
        if (size == got) Offer(name, [&size, wanted] { size = wanted; });
      }
    }
  }

  template <typename T>
  void ForAttribute(const std::string& name, double got, double wanted,
                    paddle::framework::Attribute* attribute) {
    const auto for_value = [&](T& value) {
      if (std::abs(value - got) > 1e-5 * std::abs(got)) return;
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

  const Case& call_;
  const std::string& message_;
  Random* random_;
  Recipe* recipe_;
  std::vector<std::function<void()>> repairs_;
};

}  // namespace

bool Repair(const Case& rejected, const Failure& failure, Random* random,
            Recipe* recipe) {
  Repairs repairs(rejected, failure.message, random, recipe);
  if (!failure.relation.empty()) {
    repairs.Collect({failure.left, failure.relation, failure.right});
    repairs.Collect({failure.right, Mirrored(failure.relation), failure.left});
  }
  repairs.ForMissingLoD();
  return repairs.ApplyOne();
}

}  // namespace fluid2phi::checker
