// Operators that move elements and compute nothing.
#include <algorithm>

#include "operator_parts.h"

namespace fluid2phi::operators {
namespace {

using framework::OpProtoAndCheckerMaker;

void SetOutAndXShape(InferShapeContext* ctx, const Shape& out) {
  Shape x = InputShape(ctx, "X");
  const bool keeps_rows = !x.empty() && !out.empty() && x[0] == out[0];
  if (ctx->HasOutput("XShape")) {
    x.insert(x.begin(), 0);
    ctx->SetOutputDim("XShape", framework::make_ddim(x));
    ctx->ShareLoD("X", "XShape");
  }
  SetOut(ctx, out, keeps_rows);
}

void InferReshape(InferShapeContext* ctx) {
  // Only the kernel reads the tensors.
  if (ctx->HasInputs("ShapeTensor"))
    return SetOutAndXShape(ctx, Shape(ctx->Inputs("ShapeTensor").size(), -1));
  const auto& shape = ctx->Attrs().Get<std::vector<int>>("shape");
  SetOutAndXShape(
      ctx, ReshapedTo(InputShape(ctx, "X"), {shape.begin(), shape.end()}));
}

void InferFlatten(InferShapeContext* ctx) {
  Shape shape = InputShape(ctx, "X");
  const auto first =
      shape.begin() +
      PositiveAxis(ctx->Attrs().Get<int>("start_axis"), shape.size());
  const auto last =
      shape.begin() +
      PositiveAxis(ctx->Attrs().Get<int>("stop_axis"), shape.size());
  PADDLE_ENFORCE(first <= last,
                 errors::InvalidArgument("start_axis comes after stop_axis."));
  *last = Count({first, last + 1});
  shape.erase(first, last);
  SetOutAndXShape(ctx, shape);
}

void InferGradFromXShape(InferShapeContext* ctx) {
  if (!ctx->HasOutput(GradVarName("X"))) return;
  const framework::DDim saved = ctx->GetInputDim("XShape");
  ctx->SetOutputDim(GradVarName("X"),
                    framework::slice_ddim(saved, 1, saved.size()));
  ctx->ShareLoD("XShape", GradVarName("X"));
}

void InferConcat(InferShapeContext* ctx) {
  std::vector<Shape> shapes;
  for (const framework::DDim& dims : ctx->GetInputsDim("X"))
    shapes.push_back(framework::vectorize(dims));
  PADDLE_ENFORCE(!shapes.empty(), errors::InvalidArgument("X is empty."));
  if (ctx->HasInput("AxisTensor"))
    return SetOut(ctx, Shape(shapes[0].size(), -1));
  SetOut(ctx, Concatenated(shapes, ctx->Attrs().Get<int>("axis")));
}

void InferConcatGrad(InferShapeContext* ctx) {
  ctx->SetOutputsDim(GradVarName("X"), ctx->GetInputsDim("X"));
  ctx->ShareAllLoD("X", GradVarName("X"));
}

void InferSetValue(InferShapeContext* ctx) {
  ctx->ShareDim("Input", "Out");
  ctx->ShareLoD("Input", "Out");
}

struct XShapeMaker : OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddOutput("XShape",
              "No data. Its shape is 0 and then that of X, for the gradient.")
        .AsIntermediate()
        .AsExtra();
  }
};

struct ReshapeMaker : XShapeMaker {
  void Make() override {
    XShapeMaker::Make();
    AddInput("ShapeTensor", "Takes the place of shape, one tensor per axis.")
        .AsDuplicable()
        .AsDispensable();
    AddAttr<std::vector<int>>("shape",
                              "0 keeps a size, and -1 takes what is left.")
        .SetDefault({});
  }
};

struct FlattenMaker : XShapeMaker {
  void Make() override {
    XShapeMaker::Make();
    AddAttr<int>("start_axis", "The first axis to merge.").SetDefault(1);
    AddAttr<int>("stop_axis", "The last.").SetDefault(1);
  }
};

struct XShapeGradMaker : GradMaker {
  using GradMaker::GradMaker;

  void Apply(framework::OpDesc* op) const override {
    *op = {
        ForwardOpType() + "_grad",
        {{"XShape", Output("XShape")}, {GradVarName("Out"), OutputGrad("Out")}},
        {{GradVarName("X"), InputGrad("X")}},
        Attrs()};
  }
};

struct ConcatMaker : OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "").AsDuplicable();
    AddInput("AxisTensor", "Takes the place of axis.").AsDispensable();
    AddOutput("Out", "");
    AddAttr<int>("axis", "").SetDefault(0);
  }
};

struct SetValueMaker : OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("Input", "");
    AddInput("ValueTensor", "Takes the place of shape and the values.")
        .AsDispensable();
    for (const char* slot :
         {"StartsTensorList", "EndsTensorList", "StepsTensorList"}) {
      AddInput(slot, "Takes the place of that attribute, one tensor per axis.")
          .AsDuplicable()
          .AsDispensable();
    }
    AddOutput("Out",
              "Input, with the slice written. It may be the same variable.");
    AddAttr<int>("dtype", "Not read.")
        .SetDefault(framework::proto::VarType::FP32);
    for (const char* name : {"axes", "starts", "ends", "steps", "decrease_axes",
                             "none_axes", "shape", "int64_values"}) {
      AddAttr<Shape>(name, "").SetDefault({});
    }
    AddAttr<std::vector<int>>("bool_values", "").SetDefault({});
    AddAttr<std::vector<int>>("int32_values", "").SetDefault({});
    AddAttr<std::vector<float>>("fp32_values", "").SetDefault({});
    AddAttr<std::vector<double>>("fp64_values", "").SetDefault({});
    AddComment(
        "Writes a value, broadcast, into a slice. With a negative step, a "
        "negative end means through the first element.");
  }
};

struct OutTypeOfInput : framework::VarTypeInference {
  void operator()(framework::InferVarTypeContext* ctx) const override {
    ctx->SyncTypeAndDataType("Input", "Out");
  }
};

}  // namespace
}  // namespace fluid2phi::operators

namespace ops = fluid2phi::operators;

REGISTER_OPERATOR(reshape2, ops::Operator<ops::InferReshape>, ops::ReshapeMaker,
                  ops::XShapeGradMaker, ops::OutTypeOfX);
REGISTER_OPERATOR(reshape2_grad, ops::Operator<ops::InferGradFromXShape>);
REGISTER_OPERATOR(flatten_contiguous_range, ops::Operator<ops::InferFlatten>,
                  ops::FlattenMaker, ops::XShapeGradMaker, ops::OutTypeOfX);
REGISTER_OPERATOR(flatten_contiguous_range_grad,
                  ops::Operator<ops::InferGradFromXShape>);
REGISTER_OPERATOR(concat, ops::Operator<ops::InferConcat>, ops::ConcatMaker,
                  ops::GradOfEverything, ops::OutTypeOfX);
REGISTER_OPERATOR(concat_grad, ops::Operator<ops::InferConcatGrad>);
REGISTER_OPERATOR(set_value, ops::Operator<ops::InferSetValue>,
                  ops::SetValueMaker, ops::OutTypeOfInput);
