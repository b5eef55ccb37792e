// Runs an operator under its fluid name, from a model as it was saved. Paddle
// then demands each slot and attribute that the custom operator declares, and
// passes over all others. So all are declared, also the optional ones: a model
// without one of them is rejected, where one with an undeclared input would
// give a wrong result.
#include <algorithm>

#include "paddle/phi/core/compat/op_utils.h"
#include "wrapper/custom_op.h"
#include "wrapper/routes.h"
#include "wrapper/tensors.h"
#include "wrapper/usage.h"

namespace wrapper {
namespace {

std::map<const Operator*, internal::Callbacks>& Offers() {
  static std::map<const Operator*, internal::Callbacks> offers;
  return offers;
}

// Paddle gives these characters a meaning in a slot's name.
bool IsPlainName(const std::string& name) {
  return name.find_first_of("@: ") == std::string::npos;
}

}  // namespace

size_t internal::OutputCount(const Operator& op) {
  return FunctionOf(op).outputs.size();
}

void internal::OfferFluidName(const Operator& op, const Callbacks& callbacks) {
  Offers()[&op] = callbacks;
}

void internal::RunUnderFluidName(const Operator& op, Context* context) {
  const phi::Place place = PlaceOf(*context->AllMutableInput());
  const CurrentDevice device(place);
  Run run{op.name, &op, {}, {}, AttributesFrom(op, context->Attrs())};
  for (const SlotParameter& input : FunctionOf(op).inputs)
    run.inputs.push_back(
        {input.name, {NewVariable(context->InputAt(run.inputs.size()))}});
  for (const SlotParameter& output : FunctionOf(op).outputs)
    run.outputs.push_back({output.name, {EmptyVariable()}});
  Execute(run, place);
  FinishOutputs(run, place);
  for (size_t i = 0; i < run.outputs.size(); ++i) {
    const phi::DenseTensor& result = run.outputs[i].second.front()->tensor;
    if (!result.lod().empty())
      PADDLE_THROW(common::errors::Unimplemented(
          "Output %s of %s has a LoD, which Paddle would drop in a model of "
          "the old format. Convert it with %s.models.convert().",
          run.outputs[i].first, op.name, kPackage));
    paddle::AssignTensorImpl(Wrapped(result), context->MutableOutputAt(i));
  }
}

void TakeFluidName(const Operator& op) {
  const Function& function = FunctionOf(op);
  bool is_plain = !function.inputs.empty() && !function.outputs.empty() &&
                  op.name.find("_grad") == std::string::npos;
  const auto names_of = [&is_plain](const std::vector<SlotParameter>& slots) {
    std::vector<std::string> names;
    for (const SlotParameter& slot : slots) {
      is_plain &= !slot.is_list && IsPlainName(slot.name);
      names.push_back(slot.name);
    }
    return names;
  };
  std::vector<std::string> inputs = names_of(function.inputs);
  std::vector<std::string> outputs = names_of(function.outputs);
  std::vector<std::string> attributes;
  for (const AttributeParameter& each : function.attributes) {
    is_plain &= each.name.find_first_of(": ") == std::string::npos &&
                each.type != "bool[]" && each.type != "double[]";
    attributes.push_back(each.name + ": " + CustomType(each));
  }
  if (!is_plain ||
      paddle::OpMetaInfoMap::Instance().GetMap().count(op.name) > 0)
    return;
  const internal::Callbacks& callbacks = Offers().at(&op);
  paddle::OpMetaInfoBuilder(std::string(op.name), 0)
      .Inputs(std::move(inputs))
      .Outputs(std::move(outputs))
      .Attrs(std::move(attributes))
      .SetKernelFn(callbacks.kernel)
      .SetInferShapeFn(callbacks.shapes)
      .SetInferDtypeFn(callbacks.types);
  // Paddle may have a kernel of that name, as for one_hot, and would look for
  // its arguments. A signature without a kernel sends it to the custom one.
  phi::OpUtilsMap& mappings = phi::OpUtilsMap::Instance();
  if (!mappings.HasArgumentMappingFn(op.name))
    mappings.InsertArgumentMappingFn(
        op.name, [](const phi::ArgumentMappingContext&) {
          return phi::KernelSignature("unregistered", {}, {}, {});
        });
}

}  // namespace wrapper
