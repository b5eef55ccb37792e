// Makes an Operator a custom operator of Paddle. One with a gradient is
// registered once for each Usage::Mode, since a registration fixes what Paddle
// keeps for the backward pass.
#pragma once

#include <string>
#include <vector>

#include "paddle/phi/api/ext/op_meta_info.h"
#include "wrapper/operator.h"

namespace wrapper {
namespace internal {

using Attributes = std::vector<paddle::any>;
using Shapes = std::vector<std::vector<int64_t>>;
using Types = std::vector<phi::DataType>;

void Forward(const Operator& op, paddle::CustomOpKernelContext* context);
void Backward(const Operator& op, paddle::CustomOpKernelContext* context);
[[noreturn]] void RefuseSecondGradient(const Operator& op);

// An exception while a static program is built would end the process, so
// _call.py asks for this.
extern thread_local std::string build_time_error;

struct Description {
  Shapes shapes;
  Types types;
};
// These two go by the Usage among the attributes, since Paddle tells the one
// callback no types and the other no shapes.
Description DescribeOutputs(const Operator& op, const Attributes& attributes);
Description DescribeGradients(const Operator& op, const Attributes& attributes);

struct Callbacks {
  paddle::KernelFunc kernel;
  paddle::InferShapeFunc shapes;
  paddle::InferDtypeFunc types;
};

template <const Operator& kOp, auto kRun, auto kDescribe>
Callbacks CallbacksOf() {
  return {[](paddle::CustomOpKernelContext* context) { kRun(kOp, context); },
          [](const Shapes&, const std::vector<Shapes>&, const Attributes& all) {
            return kDescribe(kOp, all).shapes;
          },
          [](const Types&, const std::vector<Types>&, const Attributes& all) {
            return kDescribe(kOp, all).types;
          }};
}

void Register(const Operator& op, const Callbacks& forward,
              const Callbacks& backward, paddle::KernelFunc second_gradient);

}  // namespace internal

template <const Operator& kOp>
bool Register() {
  using namespace internal;
  internal::Register(
      kOp, CallbacksOf<kOp, Forward, DescribeOutputs>(),
      CallbacksOf<kOp, Backward, DescribeGradients>(),
      [](paddle::CustomOpKernelContext*) { RefuseSecondGradient(kOp); });
  return true;
}

}  // namespace wrapper
