// The steps of running an operator, open to the bridge, which runs phi kernels
// with them.
#pragma once

#include <functional>
#include <list>
#include <string>

#include "fluid2phi/empty_tensors.h"
#include "fluid2phi/kernel_record.h"
#include "paddle/fluid/framework/operator.h"

namespace fluid2phi {

class KernelRun {
 public:
  // Finds the variables and asks the operator which kernel it expects.
  KernelRun(const KernelOperator& op, const paddle::framework::Scope& scope,
            const phi::Place& place);

  const KernelOperator& op() const { return op_; }
  const paddle::framework::OpKernelType& key() const { return key_; }
  const paddle::framework::RuntimeContext& variables() const {
    return variables_;
  }

  // Points `slot` to moved or cast copies where the kernel needs them. The
  // caller's variables stay as they are.
  void PrepareInput(const std::string& slot, const phi::Place& place);
  // What the router keeps with the operator between runs.
  internal::RouterMemo& memo() const { return op_.kernel_memo_; }
  // Runs the operator's own shape inference.
  void InferShape() const;
  // Call it just before the kernel starts.
  void Begin(bool is_phi, const void* address) const;
  // Call it once the kernel has returned. A complex kernel's gradient of a real
  // variable becomes real.
  void Finish() const;
  // `before_kernel` is called once the shapes are inferred.
  void RunLegacyKernel(const std::function<void()>& before_kernel = nullptr);
  // Runs the kernel that the router picks.
  void RunRouted();

 private:
  const AddressesForEmptyTensors addresses_;
  const KernelOperator& op_;
  const paddle::framework::Scope& scope_;
  paddle::framework::RuntimeContext variables_;
  paddle::framework::OpKernelType key_;
  std::list<paddle::framework::Variable> copies_;
};

// Offered every run first. It returns false to leave it to the fluid kernel.
using KernelRouter = bool (*)(KernelRun* run);
void SetKernelRouter(KernelRouter router);

}  // namespace fluid2phi
