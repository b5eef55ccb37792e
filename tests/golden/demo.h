#pragma once
// The operator that most golden tests share: Out has the shape of X.
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;
using paddle::framework::Tensor;

struct DemoOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

struct DemoMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<float>("gain", "").SetDefault(2.0f);
    AddComment("");
  }
};

#define REGISTER_DEMO(...)                    \
  REGISTER_OPERATOR(demo, DemoOp, DemoMaker); \
  REGISTER_OP_CPU_KERNEL(demo, __VA_ARGS__)
