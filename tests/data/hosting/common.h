// What the operators of this folder share.
#pragma once

#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
using fw::ExecutionContext;
using fw::GradVarName;
using fw::Tensor;

struct LikeXOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
    ctx->ShareLoD("X", "Out");
  }
};

struct LikeXGradOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->SetOutputDim(GradVarName("X"), ctx->GetInputDim("X"));
  }
};

struct GainMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<float>("gain", "").SetDefault(1.0f);
    AddComment("");
  }
};

struct PassOnGradMaker : fw::SingleGradOpMaker<fw::OpDesc> {
  using SingleGradOpMaker::SingleGradOpMaker;
  void Apply(fw::OpDesc* op) const override {
    op->SetType(ForwardOpType() + "_grad");
    op->SetInput("X", Input("X"));
    op->SetInput(GradVarName("Out"), OutputGrad("Out"));
    op->SetOutput(GradVarName("X"), InputGrad("X"));
    op->SetAttrMap(Attrs());
  }
};
