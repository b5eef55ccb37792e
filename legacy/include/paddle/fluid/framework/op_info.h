#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "paddle/fluid/framework/op_kernel_type.h"
#include "paddle/fluid/framework/op_proto_maker.h"

namespace paddle::framework {

class ExecutionContext;
class InferNoNeedBufferVarsContext;
class InferShapeContext;
class InferVarTypeContext;
class OpDesc;
class OperatorBase;

using OpKernelFunc = void (*)(const ExecutionContext&);

// All that is registered under one operator type. A function may be null.
struct OpInfo {
  std::unique_ptr<OperatorBase> (*create)(const std::string& type,
                                          const VariableNameMap& inputs,
                                          const VariableNameMap& outputs,
                                          const AttributeMap& attrs) = nullptr;
  // Empty for an operator without an OpMaker, as gradient operators are.
  OpSchema schema;
  std::vector<std::unique_ptr<OpDesc>> (*make_grad_ops)(
      const OpDesc& forward,
      const std::unordered_set<std::string>& no_grad_set) = nullptr;
  void (*infer_shape)(InferShapeContext*) = nullptr;
  void (*infer_var_type)(InferVarTypeContext*) = nullptr;
  std::unordered_set<std::string> (*infer_no_need_buffer)(
      const InferNoNeedBufferVarsContext&) = nullptr;
  std::map<OpKernelType, OpKernelFunc> kernels;
  // For an input slot, the output slot that may take over its memory.
  std::unordered_map<std::string, std::string> (*infer_inplace)(bool use_cuda) =
      nullptr;
};

// Filled while libraries load; read-only, and so thread-safe, afterwards.
class OpInfoMap {
 public:
  static OpInfoMap& Instance();

  bool Has(const std::string& type) const;
  // Throws NotFound.
  const OpInfo& Get(const std::string& type) const;
  // Sorted.
  std::vector<std::string> Types() const;

  // Kernels may be added before their operator. Both throw AlreadyExists.
  OpInfo& AddOperator(const std::string& type);
  void AddKernel(const std::string& type, const OpKernelType& key,
                 OpKernelFunc kernel);

 private:
  std::unordered_map<std::string, OpInfo> infos_;
};

// Runs the shape inference that is registered for the context's operator.
void RunInferShape(InferShapeContext* ctx);

}  // namespace paddle::framework

namespace fluid2phi {

// Makes OpInfoMap::Instance() on this thread return `operators`, or the
// process's map if null. Returns the map that was in use.
paddle::framework::OpInfoMap* UseOperatorRegistry(
    paddle::framework::OpInfoMap* operators);

}  // namespace fluid2phi
