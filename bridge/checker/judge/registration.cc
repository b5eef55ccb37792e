#include "checker/judge/registration.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cases/numbers.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

using paddle::framework::SlotEntries;

std::string TypesText(const std::set<phi::DataType>& types) {
  return absl::StrJoin(types, ", ", [](std::string* out, phi::DataType dtype) {
    *out += phi::DataTypeToString(dtype);
  });
}

bool HasSparse(const TensorsBySlot& slots) {
  return std::any_of(slots.begin(), slots.end(), [](const auto& slot) {
    return !slot.second.empty() && slot.second.front().is_sparse();
  });
}

bool IsReadAs(const OperatorFacts& op, const std::string& input,
              phi::DataType dtype) {
  return std::any_of(
      op.inputs.begin(), op.inputs.end(), [&](const SlotFacts& slot) {
        return slot.name == input &&
               std::count(slot.dtypes.begin(), slot.dtypes.end(), dtype) > 0;
      });
}

bool Contradicts(const TensorData& tensor, phi::DataType declared) {
  return tensor.has_memory && declared != phi::DataType::UNDEFINED &&
         tensor.dtype != declared;
}

std::string Misdeclared(const char* side, const std::string& slot,
                        phi::DataType declared, phi::DataType actual) {
  return absl::StrCat("the registration declares ", side, " ", slot, " as ",
                      phi::DataTypeToString(declared), ", but it is ",
                      phi::DataTypeToString(actual));
}

std::string ArgumentTypeDifference(
    const OperatorFacts& op, const Case& call, const Outcome& original,
    const KernelFacts& port,
    const std::function<CastEffect(const Case&)>& try_cast) {
  std::optional<Case> cast;
  std::string suspicion;
  bool is_meant = false;
  // A type that the operator lets through by accident may reach an output.
  std::set<phi::DataType> let_through;
  for (const auto& [slot, declared] : port.input_types) {
    const std::vector<TensorData>& tensors = SlotEntries(call.inputs, slot);
    for (size_t i = 0; i < tensors.size(); ++i) {
      if (!Contradicts(tensors[i], declared)) continue;
      if (!cast) cast = call;
      cast->inputs.at(slot)[i] = Converted(tensors[i], declared);
      let_through.insert(tensors[i].dtype);
      if (is_meant) continue;
      is_meant = IsReadAs(op, slot, tensors[i].dtype);
      if (is_meant || suspicion.empty())
        suspicion = Misdeclared("input", slot, declared, tensors[i].dtype);
    }
  }
  const CastEffect effect = cast ? try_cast(*cast) : CastEffect::kNone;
  if (effect == CastEffect::kFails ||
      (effect == CastEffect::kChangesResult && is_meant))
    return suspicion;
  for (const auto& [slot, declared] : port.output_types) {
    for (const TensorData& tensor : SlotEntries(original.outputs, slot)) {
      if (Contradicts(tensor, declared) && let_through.count(tensor.dtype) == 0)
        return Misdeclared("output", slot, declared, tensor.dtype);
    }
  }
  return "";
}

}  // namespace

std::string ProvenanceDifference(const Subject& subject, const Case& call,
                                 const Outcome& original, const Outcome& port) {
  if (original.kernel.is_phi ||
      original.kernel.library != subject.original_library)
    return "the original's kernel came from " + original.kernel.library;
  if (!port.kernel.is_phi || port.kernel.library != subject.port_library)
    return "the port's kernel came from " + port.kernel.library;
  phi::Place place = subject.place;
  place.device = static_cast<int8_t>(call.device);
  for (const Outcome* outcome : {&original, &port}) {
    if (outcome->kernel.place != place.DebugString())
      return absl::StrCat("a kernel ran on ", outcome->kernel.place,
                          ", not on ", place.DebugString());
  }
  const std::vector<TensorData>& key =
      SlotEntries(call.inputs, subject.op.data_type);
  // With a complex partner, fluid promotes a real input.
  bool is_promoted = false;
  for (const auto& slot : call.inputs) {
    for (const TensorData& tensor : slot.second)
      is_promoted |= phi::IsComplexType(tensor.dtype);
  }
  is_promoted &= phi::IsComplexType(original.kernel.dtype);
  if (!key.empty() && !key.front().bytes.empty() && !is_promoted &&
      key.front().dtype != original.kernel.dtype)
    return absl::StrCat("the original did not take its kernel's type from ",
                        subject.op.data_type);
  return "";
}

std::string RegistrationDifference(
    const Subject& subject, const Case& call, const Outcome& original,
    const KernelFacts& port,
    const std::function<CastEffect(const Case&)>& try_cast) {
  // A kernel for SelectedRows has a list of its own.
  const std::set<phi::DataType> registered =
      RegisteredTypes(call.op, subject.place);
  if (port.registered != registered && !HasSparse(call.inputs) &&
      !HasSparse(original.outputs))
    return absl::StrCat("registered types: original ", TypesText(registered),
                        "; port ", TypesText(port.registered));
  return ArgumentTypeDifference(subject.op, call, original, port, try_cast);
}

}  // namespace fluid2phi::checker
