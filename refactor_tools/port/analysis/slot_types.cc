// Finds a rule for the element type of each of a kernel's slots. fluid leaves
// this to the kernel; phi wants it in the InferMeta and the registration.
#include "port/analysis/chosen_types.h"
#include "port/analysis/passes.h"
#include "port/analysis/tensor_flow.h"

namespace fluid2phi {
namespace {

std::string RealPart(const std::string& dtype) {
  return dtype == "complex64"    ? "float32"
         : dtype == "complex128" ? "float64"
                                 : dtype;
}

// Every rule for the slot's type that fits what the kernel for `element` does.
std::set<SlotType> Explanations(const Evidence& evidence,
                                const std::string& element) {
  using Kind = SlotType::Kind;
  std::set<SlotType> possible = {{Kind::kVarious}};
  if (!evidence.typed_by.empty()) {
    const bool is_only_source = evidence.typed_by.size() == 1 &&
                                evidence.allocated_as.empty() &&
                                evidence.copied_from.empty();
    if (is_only_source)
      possible.insert({evidence.has_fallback ? Kind::kAttributeOrKernelType
                                             : Kind::kLikeAttribute,
                       evidence.typed_by});
    return possible;
  }
  const auto& types =
      evidence.allocated_as.empty() ? evidence.read_as : evidence.allocated_as;
  if (types == std::set{element}) possible.insert({Kind::kKernelType});
  if (types == std::set{RealPart(element)})
    possible.insert({Kind::kRealOfKernelType});
  if (types == std::set<std::string>{IsHalfType(element) ? "float32" : element})
    possible.insert({Kind::kWidenedKernelType});
  if (!types.empty() && types.count(kVariousTypes) == 0)
    possible.insert({Kind::kFixed, types});
  if (types.empty() && !evidence.copied_from.empty())
    possible.insert({Kind::kLikeInput, {*evidence.copied_from.begin()}});
  return possible;
}

}  // namespace

void FindSlotTypes(const std::vector<RegisteredKernel>& classes, Unit* unit,
                   KernelFacts* kernel) {
  // The explanations of each slot that hold for every element type so far.
  std::map<Argument, std::set<SlotType>> explanations;
  kernel->allocates_own_type = true;
  for (const RegisteredKernel& each : classes) {
    const std::string element = DataTypeName(each.element, unit->ast());
    EvidenceBySlot found = FollowTensors(*each.compute, unit);
    const Evidence& untraced = found[kUntraced];
    kernel->allocates_own_type &= untraced.typed_by.empty() &&
                                  (untraced.allocated_as.empty() ||
                                   untraced.allocated_as == std::set{element});
    for (const auto& [slot, evidence] : found) {
      if (slot.kind == kUntraced.kind || evidence.IsEmpty()) continue;
      const std::set<SlotType> possible = Explanations(evidence, element);
      std::set<SlotType>& known =
          explanations.try_emplace(slot, possible).first->second;
      llvm::set_intersect(known, possible);
    }
  }
  for (const auto& [slot, possible] : explanations) {
    SlotType& type = kernel->slot_types[slot] = *possible.begin();
    if (slot.kind == Argument::Kind::kOutput &&
        (type.kind == SlotType::Kind::kVarious || type.names.size() > 1))
      type = ChosenType(slot, classes, unit).value_or(type);
  }
}

}  // namespace fluid2phi
