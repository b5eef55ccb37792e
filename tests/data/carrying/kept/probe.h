// An operator whose output is whatever numbers its kernel lists.
#pragma once
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using Context = framework::ExecutionContext;
using Kernel = framework::OpKernel<float>;

class ProbeOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->ShareDim("X", "Out"); }
};

class ProbeMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "Only its type counts.");
    AddOutput("Out", "The numbers.");
    AddComment("Lists numbers.");
  }
};

struct Number {
  template <typename T>
  Number(T number) : value(static_cast<float>(number)) {}
  float value;
};

inline void List(const Context& ctx, std::initializer_list<Number> numbers) {
  auto* out = ctx.Output<framework::Tensor>("Out");
  float* next = out->mutable_data<float>({static_cast<int64_t>(numbers.size())}, ctx.GetPlace());
  for (const Number& number : numbers) *next++ = number.value;
}

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
