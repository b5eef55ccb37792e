#pragma once

#include <string>

#include "fluid2phi/kernel_operator.h"
#include "paddle/fluid/framework/block_desc.h"

#ifdef FLUID2PHI_DIALECT_HYBRID
#include "fluid2phi/internal/hybrid_operator.h"
#endif

// From 2.3 on, operator files count on this header for these.
#ifdef FLUID2PHI_SINCE_2_3
#include "paddle/fluid/framework/phi_utils.h"
#include "paddle/phi/backends/all_context.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/layout.h"
#include "paddle/phi/core/ddim.h"
#include "paddle/phi/core/generator.h"
#include "paddle/phi/core/mixed_vector.h"
#endif

// Operator files count on this header for Eigen and the standard library.
#ifndef FLUID2PHI_LEAN_HEADERS
#include <queue>
#include <random>
#include <set>

#include "paddle/fluid/framework/eigen.h"
#include "paddle/fluid/framework/tensor_stream.h"
#include "paddle/fluid/framework/var_type.h"
#include "paddle/fluid/platform/gpu_info.h"
#include "paddle/fluid/platform/port.h"
#include "paddle/fluid/string/to_string.h"

#ifdef FLUID2PHI_SINCE_2_3
#include "paddle/fluid/platform/device/gpu/gpu_info.h"
#endif
#endif

namespace paddle {
// How many threads a kernel may start. A variable, not a command-line flag.
inline int32_t FLAGS_inner_op_parallelism = 0;
}  // namespace paddle

namespace paddle::framework {

inline constexpr char kAllKernelsMustComputeRuntimeShape[] =
    "@ALL_KERNELS_MUST_COMPUTE_RUNTIME_SHAPE@";

class OpKernelBase {
 public:
  virtual ~OpKernelBase() = default;
  virtual void Compute(const ExecutionContext& ctx) const = 0;
};

template <typename T>
class OpKernel : public OpKernelBase {
 public:
  using ELEMENT_TYPE = T;
};

#ifndef FLUID2PHI_DIALECT_HYBRID
class OperatorWithKernel : public ::fluid2phi::KernelOperator {
 public:
  OperatorWithKernel(const std::string& type, const VariableNameMap& inputs,
                     const VariableNameMap& outputs, const AttributeMap& attrs)
      : KernelOperator(type, inputs, outputs, attrs) {}

  // By default: the one type that all inputs have, on the place of the run.
  virtual OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const;
  // An input is moved or cast where this answer differs from `expected`.
  virtual OpKernelType GetKernelTypeForVar(const std::string& slot,
                                           const Tensor& tensor,
                                           const OpKernelType& expected) const;

  OpKernelType KeyForRun(const ExecutionContext& ctx) const final {
    return GetExpectedKernelType(ctx);
  }
  OpKernelType KeyForInput(const std::string& slot, const Tensor& tensor,
                           const OpKernelType& expected) const final {
    return GetKernelTypeForVar(slot, tensor, expected);
  }
};
#endif

class RuntimeInferShapeContext final : public InferShapeContext {
 public:
  RuntimeInferShapeContext(const OperatorBase& op,
                           const RuntimeContext& variables,
                           ::fluid2phi::internal::RouterMemo* memo = nullptr)
      : InferShapeContext(op.Type(), op.Inputs(), op.Outputs(), op.Attrs()),
        variables_(variables),
        memo_(memo) {}

  bool IsRuntime() const override { return true; }

  // For the bridge. The memo may be null.
  const RuntimeContext& variables() const { return variables_; }
  ::fluid2phi::internal::RouterMemo* memo() const { return memo_; }

 private:
  Variable* Var(Entry entry) const;

  bool IsPresent(Entry entry) const override { return Var(entry) != nullptr; }
  InferShapeVarPtr PointerTo(Entry entry) const override { return Var(entry); }
  proto::VarType::Type VarTypeOf(Entry entry) const override;
  DDim DimsOf(Entry entry) const override;
  void SetDims(Entry entry, const DDim& dims) override;
  void CopyDims(Entry from, Entry to) override;
  void CopyLoD(Entry from, Entry to) const override;

  const RuntimeContext& variables_;
  ::fluid2phi::internal::RouterMemo* memo_;
};

}  // namespace paddle::framework
