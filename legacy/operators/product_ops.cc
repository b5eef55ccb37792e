// Operators that sum: reduce_sum, dot and matmul_v2.
#include "operator_parts.h"

namespace fluid2phi::operators {
namespace {

void InferReduceShape(InferShapeContext* ctx) {
  const Shape x = InputShape(ctx, "X");
  const std::vector<bool> reduced =
      ReducedAxes(ctx->Attrs().Get<std::vector<int>>("dim"),
                  ctx->Attrs().Get<bool>("reduce_all"), x.size());
  Shape out;
  for (size_t axis = 0; axis < x.size(); ++axis) {
    if (!reduced[axis]) {
      out.push_back(x[axis]);
    } else if (ctx->Attrs().Get<bool>("keep_dim")) {
      out.push_back(1);
    }
  }
  SetOut(ctx, out, /*share_lod=*/!x.empty() && !reduced[0]);
}

void InferDotShape(InferShapeContext* ctx) {
  framework::DDim x = ctx->GetInputDim("X");
  const framework::DDim y = ctx->GetInputDim("Y");
  PADDLE_ENFORCE(
      x.size() == 1 || x.size() == 2,
      errors::InvalidArgument(
          "X is a vector or a batch of them, but has shape %s.", x.to_str()));
  Agreed(x.size(), y.size(), "rank");
  for (int axis = 0; axis < x.size(); ++axis)
    x[axis] = Agreed(x[axis], y[axis], "shape");
  x[x.size() - 1] = 1;
  ctx->SetOutputDim("Out", x);
  ctx->ShareLoD("X", "Out");
}

void InferMatmulShape(InferShapeContext* ctx) {
  SetOut(ctx, MatmulShapes(InputShape(ctx, "X"), InputShape(ctx, "Y"),
                           ctx->Attrs().Get<bool>("trans_x"),
                           ctx->Attrs().Get<bool>("trans_y"))
                  .out);
}

struct ReduceSumMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<std::vector<int>>("dim", "The axes to sum over.").SetDefault({0});
    AddAttr<bool>("keep_dim", "Keeps them, with size 1.").SetDefault(false);
    AddAttr<bool>("reduce_all", "Sums over all axes.").SetDefault(false);
    AddAttr<int>("in_dtype", "Not read.").SetDefault(-1);
    AddAttr<int>("out_dtype", "If not negative, X is cast to it first.")
        .SetDefault(-1);
  }
};

struct DotMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
  }
};

struct MatmulMaker : DotMaker {
  void Make() override {
    DotMaker::Make();
    AddAttr<bool>("trans_x", "Swaps the last two axes of X.").SetDefault(false);
    AddAttr<bool>("trans_y", "Swaps the last two axes of Y.").SetDefault(false);
  }
};

}  // namespace
}  // namespace fluid2phi::operators

namespace ops = fluid2phi::operators;

#define REGISTER_WITH_GRADIENT(type, infer_shape, Maker, OutType)      \
  REGISTER_OPERATOR(type, ops::Operator<ops::infer_shape>, ops::Maker, \
                    ops::GradOfEverything, ops::OutType)               \
  REGISTER_OPERATOR(type##_grad, ops::Operator<ops::InferGradientsOfXAndY>)

REGISTER_WITH_GRADIENT(reduce_sum, InferReduceShape, ReduceSumMaker,
                       OutTypeOfAttribute);
REGISTER_WITH_GRADIENT(dot, InferDotShape, DotMaker, OutTypeOfX);
REGISTER_WITH_GRADIENT(matmul_v2, InferMatmulShape, MatmulMaker, OutTypeOfX);
