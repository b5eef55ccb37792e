#pragma once

#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

void InferLikeFirstInput(framework::InferShapeContext* ctx);

class SameShapeOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { return InferLikeFirstInput(ctx); }
};

class UnaryMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddMore();
  }

 protected:
  virtual void AddMore() {}
};

template <typename T>
T Twice(T value);

}  // namespace operators
}  // namespace paddle
