#include "checker/inputs/constraints.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "cases/numbers.h"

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

Bounds BoundsOf(const SlotConstraint& wanted,
                std::map<std::string, int64_t>* sizes) {
  Bounds bounds;
  if (!wanted.below.empty())
    bounds = {0, static_cast<double>(std::max<int64_t>(
                     BoundSize(wanted.below, 1, sizes) - 1, 0))};
  return {wanted.min.value_or(bounds.low), wanted.max.value_or(bounds.high)};
}

bool HasShape(const TensorData& tensor, const std::vector<std::string>& shape,
              std::map<std::string, int64_t>* sizes) {
  if (shape.empty()) return true;
  Shape dims = tensor.dims;
  if (tensor.is_sparse()) dims.front() = tensor.height;
  return std::equal(dims.begin(), dims.end(), shape.begin(), shape.end(),
                    [sizes](int64_t size, const std::string& name) {
                      return BoundSize(name, size, sizes) == size;
                    });
}

// The bounds count as the tensor's type holds them: 0.1f is above 0.1.
bool HasElementsWithin(const TensorData& tensor, const Bounds& bounds) {
  const auto held = [&tensor](double bound) -> long double {
    if (std::isinf(bound)) return bound;
    TensorData one{{1}, tensor.dtype};
    one.bytes.resize(phi::SizeOf(tensor.dtype));
    SetNumber(0, bound, &one);
    return NumberAt(one, 0);
  };
  if (tensor.bytes.empty()) return true;
  const long double low = std::min<long double>(bounds.low, held(bounds.low));
  const long double high =
      std::max<long double>(bounds.high, held(bounds.high));
  for (size_t i = 0; i < CountNumbers(tensor); ++i) {
    if (NumberAt(tensor, i) < low || NumberAt(tensor, i) > high) return false;
  }
  return true;
}

}  // namespace

std::set<std::string> Constraints::BrokenBy(const Case& call) const {
  using paddle::framework::SlotEntries;
  std::set<std::string> broken;
  std::map<std::string, int64_t> sizes;
  for (const auto& [name, wanted] : inputs) {
    const std::vector<TensorData>& tensors = SlotEntries(call.inputs, name);
    if (wanted.present == tensors.empty()) broken.insert(name + ".present");
    for (const TensorData& tensor : tensors) {
      if (!HasShape(tensor, wanted.shape, &sizes))
        broken.insert(name + ".shape");
      if (wanted.lod_levels &&
          *wanted.lod_levels != static_cast<int>(tensor.lod.size()))
        broken.insert(name + ".lod_levels");
    }
  }
  for (const auto& [name, wanted] : inputs) {
    for (const TensorData& tensor : SlotEntries(call.inputs, name)) {
      if (!HasElementsWithin(tensor, BoundsOf(wanted, &sizes)))
        broken.insert(name + ".bounds");
    }
  }
  // Shrinking never changes an attribute, but it may leave one to its default.
  for (const auto& attribute : attrs) {
    if (call.attrs.count(attribute.first) == 0) broken.insert(attribute.first);
  }
  return broken;
}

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
    recipe->inputs.at(name).bounds = BoundsOf(wanted, &sizes);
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
