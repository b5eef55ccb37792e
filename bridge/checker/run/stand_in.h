// A fluid operator made up on the spot, to reach a port in ways that the real
// one does not, or after the real one is gone.
#pragma once

#include "cases/case.h"
#include "paddle/fluid/framework/op_info.h"

namespace fluid2phi::checker {

// While it lives, the case's operator is one that infers shapes with the
// port's InferMeta at build time, and exempts no input from being moved. It
// selects `call.kernel_type`, or else what the real operator would.
class StandInOperator {
 public:
  explicit StandInOperator(const Case& call);
  StandInOperator(const StandInOperator&) = delete;
  ~StandInOperator();

 private:
  paddle::framework::OpInfoMap operators_;
  paddle::framework::OpInfoMap* before_;
};

// Runs the InferMeta that the operator's mapping names. False if there is none.
bool RunPortsInferMeta(paddle::framework::InferShapeContext* context);

}  // namespace fluid2phi::checker
