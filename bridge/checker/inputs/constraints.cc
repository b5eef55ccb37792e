#include "checker/inputs/constraints.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"

namespace fluid2phi::checker {
namespace {

// The first size that a name meets is its value.
int64_t BoundSize(const std::string& name, int64_t present,
                  std::map<std::string, int64_t>* sizes) {
  int64_t number = 0;
  if (absl::SimpleAtoi(name, &number)) return number;
  return name == "_" ? present
                     : sizes->try_emplace(name, present).first->second;
}

template <typename T>
void ConfineAttribute(const Bounds& bounds, Random* random,
                      paddle::framework::Attribute* attribute) {
  const auto confine = [&](T& value) {
    if (bounds.Holds(value)) return;
    const double low = std::isinf(bounds.low) ? bounds.high - 4 : bounds.low;
    const double high = std::isinf(bounds.high) ? low + 4 : bounds.high;
    if constexpr (std::is_integral_v<T>) {
      const int64_t least = std::llround(std::ceil(low));
      value = static_cast<T>(random->Between(
          least, std::max<int64_t>(least, std::llround(std::floor(high)))));
    } else {
      value = static_cast<T>(random->Real(low, high));
    }
  };
  if (auto* value = std::get_if<T>(attribute)) confine(*value);
  if (auto* list = std::get_if<std::vector<T>>(attribute))
    std::for_each(list->begin(), list->end(), confine);
}

}  // namespace

void Constraints::Apply(Random* random, Recipe* recipe) const {
  std::map<std::string, int64_t> sizes;
  for (const auto& [name, wanted] : inputs) {
    SlotRecipe& slot = recipe->inputs.at(name);
    for (Shape& shape : slot.shapes) {
      if (wanted.shape.empty()) break;
      shape.resize(wanted.shape.size(), random->Between(1, 4));
      for (size_t axis = 0; axis < shape.size(); ++axis)
        shape[axis] = BoundSize(wanted.shape[axis], shape[axis], &sizes);
    }
    const auto& dtypes = wanted.dtypes;
    if (!dtypes.empty() && std::count(dtypes.begin(), dtypes.end(),
                                      slot.dtype.value_or(recipe->dtype)) == 0)
      slot.dtype = random->Pick(dtypes);
    slot.lod_levels = wanted.lod_levels.value_or(slot.lod_levels);
    slot.present = wanted.present.value_or(slot.present);
  }
  for (const auto& [name, wanted] : inputs) {
    if (!wanted.min && !wanted.max && wanted.below.empty()) continue;
    Bounds& bounds = recipe->inputs.at(name).bounds = {};
    if (!wanted.below.empty())
      bounds = {0, static_cast<double>(std::max<int64_t>(
                       BoundSize(wanted.below, 1, &sizes) - 1, 0))};
    bounds = {wanted.min.value_or(bounds.low),
              wanted.max.value_or(bounds.high)};
  }
  for (const auto& [name, wanted] : attrs) {
    const auto& choices = wanted.one_of;
    auto set = recipe->attrs.find(name);
    if (!choices.empty() &&
        (set == recipe->attrs.end() ||
         std::count(choices.begin(), choices.end(), set->second) == 0))
      set = recipe->attrs.insert_or_assign(name, random->Pick(choices)).first;
    if (set == recipe->attrs.end()) continue;
    ConfineAttribute<int>(wanted.bounds, random, &set->second);
    ConfineAttribute<int64_t>(wanted.bounds, random, &set->second);
    ConfineAttribute<float>(wanted.bounds, random, &set->second);
  }
}

}  // namespace fluid2phi::checker
