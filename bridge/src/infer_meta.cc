#include <deque>

#include "argument_mapping.h"
#include "fluid2phi/variable_meta_tensor.h"
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/fluid/framework/op_info.h"

namespace fluid2phi {
namespace {

// An absent entry is null and keeps its position.
template <typename Pointer>
std::vector<Pointer> Wrap(
    const std::vector<paddle::framework::InferShapeVarPtr>& variables,
    std::deque<VariableMetaTensor>* storage) {
  std::vector<Pointer> tensors;
  for (const auto& variable : variables) {
    VariableMetaTensor& tensor = storage->emplace_back(variable);
    tensors.push_back(tensor.initialized() ? &tensor : nullptr);
  }
  return tensors;
}

}  // namespace

void RunInferMeta(const internal::BoxedInferMeta& infer_meta,
                  paddle::framework::InferShapeContext* ctx) {
  const auto& types = infer_meta.attribute_types;
  const phi::KernelSignature signature =
      MapArguments(*ctx, MappingFor::kInferMeta, types.size());
  CheckMappedCount(ctx->OpType(), "attributes", signature.attr_names.size(),
                   types.size());

  // InferMeta takes for granted the outputs that the OpMaker requires.
  for (const auto& slot : paddle::framework::OpInfoMap::Instance()
                              .Get(ctx->OpType())
                              .schema.outputs) {
    OP_INOUT_CHECK(
        slot.dispensable || slot.duplicable || ctx->HasOutput(slot.name),
        "Output", slot.name, ctx->OpType());
  }

  std::deque<VariableMetaTensor> storage;
  phi::InferMetaContext arguments(phi::MetaConfig(ctx->IsRuntime(), false));
  for (const char* slot : signature.input_names) {
    arguments.EmplaceBackInputs(
        Wrap<const phi::MetaTensor*>(ctx->GetInputVarPtrs(slot), &storage));
  }
  for (size_t i = 0; i < types.size(); ++i) {
    arguments.EmplaceBackAttr(
        MapAttribute(*ctx, signature.attr_names[i], types[i]));
  }
  for (const char* slot : signature.output_names) {
    arguments.EmplaceBackOutputs(
        Wrap<phi::MetaTensor*>(ctx->GetOutputVarPtrs(slot), &storage));
  }
  infer_meta(&arguments);
}

}  // namespace fluid2phi
