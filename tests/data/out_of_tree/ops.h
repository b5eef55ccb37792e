#pragma once
// What the operators of this folder share. Each has the input X and the output Out.
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;
using paddle::framework::Tensor;

struct SameShapeOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

struct GainMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "Values.");
    AddOutput("Out", "Results.");
    AddAttr<float>("gain", "A factor.").SetDefault(2.0f);
    AddComment("Uses a gain.");
  }
};

struct ShiftMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "Values.");
    AddInput("Bias", "One number to add.").AsDispensable();
    AddOutput("Out", "Results.");
    AddAttr<int>("shift", "A term.").SetDefault(3);
    AddComment("Uses a shift.");
  }
};
