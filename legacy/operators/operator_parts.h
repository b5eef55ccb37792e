// What the operators' definitions have in common.
#pragma once

#include <string>

#include "shapes.h"

namespace fluid2phi::operators {

template <void (*kInferShape)(InferShapeContext*)>
class Operator : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;

  void InferShape(InferShapeContext* ctx) const override { kInferShape(ctx); }

  framework::OpKernelType GetExpectedKernelType(
      const ExecutionContext& ctx) const override {
    static const std::string kOutGrad = GradVarName("Out");
    return {IndicateVarDataType(ctx, HasInputs(kOutGrad) ? kOutGrad
                                     : HasInputs("X")    ? "X"
                                                         : "Input"),
            ctx.GetPlace()};
  }

  // A slot such as ShapeTensor stands in for an attribute, and is read where it
  // is.
  framework::OpKernelType GetKernelTypeForVar(
      const std::string& slot, const framework::Tensor& tensor,
      const framework::OpKernelType& expected) const override {
    if (slot.find("Tensor") != std::string::npos) return expected;
    return {expected.data_type_, tensor.place(), tensor.layout()};
  }
};

using GradMaker = framework::SingleGradOpMaker<framework::OpDesc>;
// Gives NAME_grad every input and output.
using GradOfEverything =
    framework::DefaultGradOpMaker<framework::OpDesc, false>;

class OutTypeOfX : public framework::VarTypeInference {
 public:
  void operator()(framework::InferVarTypeContext* ctx) const override {
    ctx->SyncTypeAndDataType("X", "Out");
  }
};

// The type that the attribute out_dtype names; if it is negative, that of X.
class OutTypeOfAttribute : public framework::VarTypeInference {
 public:
  void operator()(framework::InferVarTypeContext* ctx) const override {
    const int type = BOOST_GET_CONST(int, ctx->GetAttr("out_dtype"));
    ctx->SetOutputDataType("Out", type < 0 ? ctx->GetInputDataType("X")
                                           : framework::ToVarType(type));
  }
};

inline Shape InputShape(InferShapeContext* ctx, const std::string& slot) {
  return framework::vectorize(ctx->GetInputDim(slot));
}

inline void SetOut(InferShapeContext* ctx, const Shape& shape,
                   bool share_lod = true) {
  // fluid has no tensors without axes.
  ctx->SetOutputDim("Out",
                    framework::make_ddim(shape.empty() ? Shape{1} : shape));
  if (share_lod) ctx->ShareLoD("X", "Out");
}

inline void InferGradientsOfXAndY(InferShapeContext* ctx) {
  for (const char* slot : {"X", "Y"}) {
    if (!ctx->HasOutput(GradVarName(slot))) continue;
    ctx->ShareDim(slot, GradVarName(slot));
    ctx->ShareLoD(slot, GradVarName(slot));
  }
}

}  // namespace fluid2phi::operators
