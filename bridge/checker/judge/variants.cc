#include "checker/judge/variants.h"

#include "checker/inputs/values.h"
#include "checker/run/watched_devices.h"

namespace fluid2phi::checker {
namespace {

std::vector<TensorData*> TensorsOf(Case* call) {
  std::vector<TensorData*> tensors;
  for (auto& slot : call->inputs) {
    for (TensorData& tensor : slot.second) {
      if (!tensor.dims.empty()) tensors.push_back(&tensor);
    }
  }
  return tensors;
}

// Its variable then gets new memory, and the input's values are gone.
bool AnOutputOutgrowsItsInput(const Case& call, const Outcome& original) {
  for (const auto& [output, input] : call.in_place) {
    const std::vector<TensorData>& made =
        paddle::framework::SlotEntries(original.outputs, output);
    for (size_t i = 0; i < made.size(); ++i) {
      if (made[i].bytes.size() > call.inputs.at(input).at(i).bytes.size())
        return true;
    }
  }
  return false;
}

void AddInPlace(const OperatorFacts& op, Case call, const Outcome& original,
                Random* random, std::vector<Case>* variants) {
  for (const auto& [output, input] : op.in_place) {
    const std::vector<TensorData>& tensors =
        paddle::framework::SlotEntries(call.inputs, input);
    const bool pairs_up =
        !tensors.empty() && tensors.front().has_memory &&
        tensors.size() ==
            paddle::framework::SlotEntries(call.outputs, output).size();
    if (pairs_up && (call.in_place.empty() || random->Chance(0.8)))
      call.in_place[output] = input;
  }
  if (call.in_place.empty()) return;
  variants->push_back(call);
  if (AnOutputOutgrowsItsInput(call, original)) return;
  call.same_variable = true;
  variants->push_back(std::move(call));
}

// As the step before left them: of the same type, but otherwise unlike.
Case WithUsedOutputs(Case call, const Outcome& original, Random* random) {
  for (const auto& [slot, tensors] : original.outputs) {
    if (std::any_of(tensors.begin(), tensors.end(), [](const TensorData& each) {
          return each.is_sparse() || (!each.has_memory && !each.is_absent());
        }))
      continue;
    std::vector<TensorData>& held = call.held[slot] = {};
    for (const TensorData& made : tensors) {
      TensorData& used = held.emplace_back(TensorData{made.dims, made.dtype});
      if (made.dims.empty()) continue;
      used.has_memory = true;
      if (random->Chance(0.6))
        used.dims = {random->Between(1, 40), random->Between(1, 3)};
      if (random->Chance(0.5))
        used.lod = {{0, static_cast<size_t>(used.dims.front())}};
      if (random->Chance(0.5)) used.layout = phi::DataLayout::NHWC;
    }
  }
  return call;
}

}  // namespace

std::vector<Case> BuildTimeVariants(const Case& call, Random* random) {
  std::vector<Case> variants(call.inputs.empty() ? 1 : 4, call);
  for (Case& variant : variants) variant.build_time = true;
  if (call.inputs.empty() || TensorsOf(&variants[0]).empty()) return variants;
  for (TensorData* tensor : TensorsOf(&variants[1])) tensor->unknown_axes = {0};
  TensorData* one = random->Pick(TensorsOf(&variants[2]));
  one->unknown_axes = {static_cast<int>(random->Index(one->dims.size()))};
  const double share = random->Pick({0.2, 0.5, 1.0});
  for (TensorData* tensor : TensorsOf(&variants[3])) {
    for (int axis = 0; axis < static_cast<int>(tensor->dims.size()); ++axis) {
      if (random->Chance(share)) tensor->unknown_axes.insert(axis);
    }
  }
  return variants;
}

std::vector<Case> RunTimeVariants(const Subject& subject, const Case& call,
                                  const Outcome& original, Random* random) {
  std::vector<Case> variants = {WithUsedOutputs(call, original, random)};
  AddInPlace(subject.op, call, original, random, &variants);
  if (subject.place != phi::CPUPlace()) variants.emplace_back(call).device = 1;

  // In place too, where the output is then on that device from the start.
  Case moved = variants.size() > 2 && random->Chance(0.3) ? variants[2] : call;
  const std::vector<TensorData*> tensors = TensorsOf(&moved);
  if (tensors.empty()) return variants;
  const std::string place = random->Pick(OtherPlaces(subject.place));
  random->Pick(tensors)->place = place;
  for (TensorData* tensor :
       random->Chance(0.3) ? tensors : std::vector<TensorData*>())
    tensor->place = place;
  variants.push_back(moved);
  moved.moved_by_registration = true;
  variants.push_back(std::move(moved));
  return variants;
}

Case DamagedVariant(const OperatorFacts& op, Case call, Random* random) {
  call.damaged = true;
  if (!op.attributes.empty() && random->Chance(0.4)) {
    const auto set = call.attrs.find(random->Pick(op.attributes).name);
    if (set != call.attrs.end() && std::holds_alternative<int>(set->second)) {
      set->second = static_cast<int>(random->Between(-7, 7));
      return call;
    }
  }
  const std::vector<TensorData*> tensors = TensorsOf(&call);
  if (tensors.empty()) return call;
  TensorData* tensor = random->Pick(tensors);
  if (!tensor->has_memory || tensor->is_sparse()) return call;
  int64_t& size = tensor->dims[random->Index(tensor->dims.size())];
  if (random->Chance(0.6)) {
    size += size > 1 ? random->Pick({-1, 1}) : 1;
  } else if (tensor->dims.size() > 1 && random->Chance(0.5)) {
    tensor->dims.pop_back();
  } else if (tensor->dims.size() < 9) {
    tensor->dims.push_back(random->Between(1, 2));
  }
  FillValues({}, {}, random, tensor);
  return call;
}

}  // namespace fluid2phi::checker
