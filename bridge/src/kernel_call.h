#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fluid2phi/kernel_run.h"
#include "infer_meta_call.h"
#include "paddle/phi/core/kernel_context.h"
#include "paddle/phi/core/kernel_factory.h"

namespace fluid2phi {

// A phi kernel and its InferMeta, bound to an operator's slots and attributes.
// Running it again allocates nothing.
class KernelCall {
 public:
  KernelCall(const phi::Kernel& kernel, const phi::KernelSignature& signature,
             const paddle::framework::InferShapeContext& op);

  void Run(KernelRun* run);

 private:
  enum class Wanted { kDense, kNewSelectedRows, kAsItIs };
  struct Parameter {
    std::string slot;
    Wanted wanted;
    phi::Backend backend;
  };

  static std::vector<Parameter> Bind(
      const std::string& op_type, const char* what,
      const phi::KernelSignature::Names& slots,
      const std::vector<phi::TensorArgDef>& definitions);
  static phi::TensorBase* TensorFor(Wanted wanted,
                                    paddle::framework::Variable* variable);

  const phi::Kernel& kernel_;
  std::vector<Parameter> inputs_;
  MappedAttributes attributes_;
  std::vector<Parameter> outputs_;
  // Without one, the operator's own InferShape runs.
  std::optional<InferMetaCall> infer_meta_;
  phi::KernelContext arguments_{nullptr};
};

}  // namespace fluid2phi
