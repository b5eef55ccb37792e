#pragma once

#include <string>
#include <vector>

#include "fluid2phi/variable_meta_tensor.h"
#include "mapped_attributes.h"
#include "paddle/phi/core/infermeta_utils.h"

namespace fluid2phi {

// An InferMeta function, bound to an operator's slots and attributes. Running
// it again allocates nothing.
class InferMetaCall {
 public:
  InferMetaCall(const internal::BoxedInferMeta& infer_meta,
                const phi::KernelSignature& signature,
                const paddle::framework::InferShapeContext& op);

  void Run(const paddle::framework::RuntimeContext& variables);
  void RunAtBuildTime(const paddle::framework::InferShapeContext& op);

 private:
  template <typename InputsOf, typename OutputsOf>
  void Call(InputsOf inputs_of, OutputsOf outputs_of);

  void (*function_)(phi::InferMetaContext*);
  std::vector<std::string> inputs_;
  MappedAttributes attributes_;
  std::vector<std::string> outputs_;
  std::vector<VariableMetaTensor> tensors_;
  phi::InferMetaContext arguments_;
};

}  // namespace fluid2phi
