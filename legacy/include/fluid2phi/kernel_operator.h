// An operator that has kernels. Each dialect's OperatorWithKernel derives from
// it, as they name a kernel by different types.
#pragma once

#include <string>

#include "fluid2phi/internal/router_memo.h"
#include "paddle/fluid/framework/execution_context.h"
#include "paddle/fluid/framework/shape_inference.h"

namespace fluid2phi {

class KernelRun;

// A run selects a kernel, brings the inputs to it, infers shapes and computes.
class KernelOperator : public ::paddle::framework::OperatorBase {
 public:
  using OperatorBase::OperatorBase;

  // Needs no override if a functor is registered in its place.
  virtual void InferShape(::paddle::framework::InferShapeContext* ctx) const;

  virtual ::paddle::framework::OpKernelType KeyForRun(
      const ::paddle::framework::ExecutionContext& ctx) const = 0;
  // An input is moved or cast where this answer differs from `expected`.
  virtual ::paddle::framework::OpKernelType KeyForInput(
      const std::string& slot, const ::paddle::framework::Tensor& tensor,
      const ::paddle::framework::OpKernelType& expected) const = 0;

  ::paddle::framework::proto::VarType::Type IndicateVarDataType(
      const ::paddle::framework::ExecutionContext& ctx,
      const std::string& slot) const;
  ::paddle::framework::proto::VarType::Type IndicateOrPromoteVarDataTypes(
      const ::paddle::framework::ExecutionContext& ctx,
      const std::string& first, const std::string& second) const;
  bool IsMKLDNNType() const { return false; }
  template <typename... Details>
  bool CanMKLDNNBeUsed(const Details&... /*details*/) const {
    return false;
  }

 protected:
  // Throws unless they all have the same.
  ::paddle::framework::proto::VarType::Type TypeOfAllInputs(
      const ::paddle::framework::ExecutionContext& ctx) const;

 private:
  friend class KernelRun;

  void RunImpl(const ::paddle::framework::Scope& scope,
               const ::paddle::platform::Place& place) const final;

  mutable internal::RouterMemo kernel_memo_;
  mutable internal::RouterMemo infer_shape_memo_;
};

}  // namespace fluid2phi
