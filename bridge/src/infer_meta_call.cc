#include "infer_meta_call.h"

#include <memory>

#include "argument_mapping.h"
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/fluid/framework/operator.h"
#include "run_pattern.h"

namespace fluid2phi {

namespace fluid = paddle::framework;

InferMetaCall::InferMetaCall(const internal::BoxedInferMeta& infer_meta,
                             const phi::KernelSignature& signature,
                             const fluid::InferShapeContext& op)
    : function_(infer_meta.call),
      inputs_(signature.input_names.begin(), signature.input_names.end()),
      attributes_(op, signature.attr_names, infer_meta.attribute_types),
      outputs_(signature.output_names.begin(), signature.output_names.end()),
      arguments_(phi::MetaConfig(op.IsRuntime(), false)) {
  // InferMeta takes for granted the outputs that the OpMaker requires.
  for (const auto& slot :
       fluid::OpInfoMap::Instance().Get(op.OpType()).schema.outputs) {
    OP_INOUT_CHECK(
        slot.dispensable || slot.duplicable || op.HasOutput(slot.name),
        "Output", slot.name, op.OpType());
  }
  // Reserved in full, because the arguments point into it.
  size_t count = 0;
  for (const std::string& slot : inputs_) count += op.Inputs(slot).size();
  for (const std::string& slot : outputs_) count += op.Outputs(slot).size();
  tensors_.reserve(count);
}

template <typename InputsOf, typename OutputsOf>
void InferMetaCall::Call(InputsOf inputs_of, OutputsOf outputs_of) {
  // An absent entry is null and keeps its position.
  const auto wrap = [this](const auto& variables, auto& pointers) {
    for (const auto& variable : variables) {
      VariableMetaTensor& tensor = tensors_.emplace_back(variable);
      pointers.push_back(tensor.initialized() ? &tensor : nullptr);
    }
  };
  tensors_.clear();
  arguments_.Clear();
  for (const std::string& slot : inputs_)
    wrap(inputs_of(slot), arguments_.AddInputs());
  attributes_.LendTo(&arguments_);
  for (const std::string& slot : outputs_)
    wrap(outputs_of(slot), arguments_.AddOutputs());
  function_(&arguments_);
}

void InferMetaCall::Run(const fluid::RuntimeContext& variables) {
  attributes_.ReadTensors(variables);
  Call(
      [&](const std::string& slot) -> const auto& {
        return fluid::SlotEntries(variables.inputs, slot);
      },
      [&](const std::string& slot) -> const auto& {
        return fluid::SlotEntries(variables.outputs, slot);
      });
}

void InferMetaCall::RunAtBuildTime(const fluid::InferShapeContext& op) {
  Call([&](const std::string& slot) { return op.GetInputVarPtrs(slot); },
       [&](const std::string& slot) { return op.GetOutputVarPtrs(slot); });
}

namespace {

InferMetaCall Bind(const internal::BoxedInferMeta& infer_meta,
                   const fluid::InferShapeContext& op) {
  return {infer_meta,
          MapArguments(op, MappingFor::kInferMeta,
                       infer_meta.attribute_types.size()),
          op};
}

struct KeptCall : internal::RouterMemo::Content {
  KeptCall(const internal::BoxedInferMeta& infer_meta,
           const fluid::RuntimeInferShapeContext& op)
      : function(infer_meta.call),
        pattern(op.variables()),
        call(Bind(infer_meta, op)) {}

  void (*function)(phi::InferMetaContext*);
  RunPattern pattern;
  InferMetaCall call;
};

}  // namespace

void RunInferMeta(const internal::BoxedInferMeta& infer_meta,
                  fluid::InferShapeContext* ctx) {
  const auto* op = dynamic_cast<const fluid::RuntimeInferShapeContext*>(ctx);
  if (op == nullptr) return Bind(infer_meta, *ctx).RunAtBuildTime(*ctx);
  if (op->memo() == nullptr) return Bind(infer_meta, *op).Run(op->variables());

  std::unique_ptr<KeptCall> kept = op->memo()->Take<KeptCall>();
  if (!kept || kept->function != infer_meta.call ||
      !kept->pattern.Matches(op->variables())) {
    kept = std::make_unique<KeptCall>(infer_meta, *op);
  }
  kept->call.Run(op->variables());
  op->memo()->Put(std::move(kept));
}

}  // namespace fluid2phi
