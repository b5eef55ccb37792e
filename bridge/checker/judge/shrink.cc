#include "checker/judge/shrink.h"

#include <algorithm>
#include <cmath>

#include "cases/numbers.h"
#include "checker/run/wire.h"

namespace fluid2phi::checker {
namespace {

void CropLoD(size_t start, size_t rows, phi::LoD* lod) {
  if (lod->empty()) return;
  std::set<size_t> ends = {0, rows};
  for (const size_t end : lod->back()) {
    if (end > start && end - start < rows) ends.insert(end - start);
  }
  lod->back().assign(ends.begin(), ends.end());
  for (auto level = lod->rbegin() + 1; level != lod->rend(); ++level)
    *level = {0, (level - 1)->size() - 1};
}

// Keeps `size` entries of the axis: the first, or else the last.
void Crop(size_t axis, int64_t size, bool keeps_last, TensorData* tensor) {
  const int64_t old_size = std::exchange(tensor->dims[axis], size);
  const size_t start = keeps_last ? old_size - size : 0;
  const size_t stride =
      phi::SizeOf(tensor->dtype) *
      CountElements({tensor->dims.begin() + static_cast<ptrdiff_t>(axis) + 1,
                     tensor->dims.end()});
  std::string bytes;
  for (size_t block = 0; block < tensor->bytes.size();
       block += stride * old_size)
    bytes.append(tensor->bytes, block + start * stride, size * stride);
  tensor->bytes = std::move(bytes);
  if (axis != 0) return;
  CropLoD(start, size, &tensor->lod);
  if (!tensor->is_sparse()) return;
  tensor->rows.erase(tensor->rows.begin(),
                     tensor->rows.begin() + static_cast<ptrdiff_t>(start));
  tensor->rows.resize(size);
}

class Shrinker {
 public:
  Shrinker(Case call, const std::function<bool(const Case&)>& still_fails)
      : call_(std::move(call)), still_fails_(still_fails) {}

  Case Run() {
    for (bool progressed = true; progressed;) {
      const int before = steps_;
      DropFeatures();
      CropSizes();
      DropAxes();
      progressed = steps_ > before;
    }
    SimplifyValues();
    return call_;
  }

 private:
  template <typename Change>
  bool Try(Change change) {
    Case changed = call_;
    change(changed);
    if (wire::Bytes(changed) == wire::Bytes(call_) || !still_fails_(changed))
      return false;
    call_ = std::move(changed);
    ++steps_;
    return true;
  }

  // On the inputs of one slot, or of all if `only` is empty.
  template <typename Change>
  bool TryOnTensors(const std::string& only, Change change) {
    return Try([&](Case& call) {
      for (auto& [slot, tensors] : call.inputs) {
        if (only.empty() || slot == only)
          std::for_each(tensors.begin(), tensors.end(), change);
      }
    });
  }

  std::vector<std::string> AllAndEachSlot() const {
    std::vector<std::string> slots = {""};
    for (const auto& slot : call_.inputs) slots.push_back(slot.first);
    return slots;
  }

  void DropFeatures() {
    Try([](Case& call) { call.held.clear(); });
    Try([](Case& call) { call.in_place.clear(); });
    for (const std::string& slot : AllAndEachSlot()) {
      Try([&slot](Case& call) { call.inputs.erase(slot); });
      TryOnTensors(slot, [](TensorData& tensor) { tensor.lod.clear(); });
      TryOnTensors(slot, [](TensorData& tensor) {
        tensor.layout = phi::DataLayout::NCHW;
      });
      TryOnTensors(slot, [](TensorData& tensor) { tensor.place.clear(); });
      TryOnTensors(slot,
                   [](TensorData& tensor) { tensor.unknown_axes.clear(); });
    }
    for (const auto& attribute :
         std::map(call_.attrs.begin(), call_.attrs.end()))
      Try([&attribute](Case& call) { call.attrs.erase(attribute.first); });
  }

  void CropSizes() {
    std::set<std::pair<int64_t, size_t>, std::greater<>> sizes_and_axes;
    for (const auto& slot : call_.inputs) {
      for (const TensorData& tensor : slot.second) {
        for (size_t axis = 0; axis < tensor.dims.size(); ++axis)
          sizes_and_axes.emplace(tensor.dims[axis], axis);
      }
    }
    for (const auto& [size, axis] : sizes_and_axes) {
      for (const int64_t smaller : std::set<int64_t>{1, size / 2, size - 1}) {
        if (smaller >= 1 && smaller < size &&
            (CropEqual(size, smaller, axis) ||
             CropEqual(size, smaller, std::nullopt)))
          break;
      }
    }
  }

  // Equal sizes are often tied, so they shrink together.
  bool CropEqual(int64_t size, int64_t smaller,
                 std::optional<size_t> only_axis) {
    const auto crop = [&](bool keeps_last) {
      return TryOnTensors("", [&](TensorData& tensor) {
        for (size_t axis = 0; axis < tensor.dims.size(); ++axis) {
          if (tensor.dims[axis] == size && only_axis.value_or(axis) == axis)
            Crop(axis, smaller, keeps_last, &tensor);
        }
      });
    };
    return crop(false) || crop(true);
  }

  void DropAxes() {
    TryOnTensors("", [](TensorData& tensor) {
      const auto one =
          std::find(tensor.dims.begin() +
                        (tensor.lod.empty() && !tensor.is_sparse() ? 0 : 1),
                    tensor.dims.end(), 1);
      if (tensor.dims.size() > 1 && one != tensor.dims.end() &&
          tensor.unknown_axes.empty())
        tensor.dims.erase(one);
    });
  }

  void SimplifyValues() {
    for (const std::string& slot : AllAndEachSlot()) {
      const auto set_all = [&](long double (*simpler)(long double)) {
        return TryOnTensors(slot, [simpler](TensorData& tensor) {
          for (size_t i = 0; i < CountNumbers(tensor); ++i)
            SetNumber(i, simpler(NumberAt(tensor, i)), &tensor);
        });
      };
      if (set_all([](long double) { return 1.0L; })) continue;
      if (!set_all([](long double value) { return std::round(value); }))
        set_all([](long double value) { return std::round(value * 8) / 8; });
    }
  }

  Case call_;
  const std::function<bool(const Case&)>& still_fails_;
  int steps_ = 0;
};

}  // namespace

Case Shrink(Case call, const std::function<bool(const Case&)>& still_fails) {
  return Shrinker(std::move(call), still_fails).Run();
}

}  // namespace fluid2phi::checker
