// Operators that work on each element by itself.
#include "operator_parts.h"

namespace fluid2phi::operators {
namespace {

using framework::OpProtoAndCheckerMaker;

void InferSameShape(InferShapeContext* ctx) {
  ctx->ShareDim("X", "Out");
  ctx->ShareLoD("X", "Out");
}

void InferBroadcastShape(InferShapeContext* ctx) {
  const int axis = ctx->HasAttr("axis") ? ctx->Attrs().Get<int>("axis") : -1;
  if (ctx->GetInputDim("X") == ctx->GetInputDim("Y"))
    return InferSameShape(ctx);
  SetOut(ctx, Broadcast(InputShape(ctx, "X"), InputShape(ctx, "Y"), axis).out);
}

void InferExpGradShape(InferShapeContext* ctx) {
  if (!ctx->HasOutput(GradVarName("X"))) return;
  ctx->ShareDim("Out", GradVarName("X"));
  ctx->ShareLoD("Out", GradVarName("X"));
}

void InferFillShape(InferShapeContext* ctx) {
  Shape shape = ctx->Attrs().Get<Shape>("shape");
  if (ctx->HasInput("ShapeTensor")) {
    shape.assign(std::max<int64_t>(Count(InputShape(ctx, "ShapeTensor")), 1),
                 -1);
  } else if (ctx->HasInputs("ShapeTensorList")) {
    shape.assign(ctx->Inputs("ShapeTensorList").size(), -1);
  }
  SetOut(ctx, shape, /*share_lod=*/false);
}

class FillConstantOp : public Operator<InferFillShape> {
 public:
  using Operator::Operator;

  framework::OpKernelType GetExpectedKernelType(
      const ExecutionContext& ctx) const override {
    return {framework::ToVarType(ctx.Attr<int>("dtype")), ctx.GetPlace()};
  }
};

struct FillConstantMaker : OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("ValueTensor", "Takes the place of both value attributes.")
        .AsDispensable();
    AddInput("ShapeTensor", "Takes the place of shape.").AsDispensable();
    AddInput("ShapeTensorList", "The same, one tensor per axis.")
        .AsDuplicable()
        .AsDispensable();
    AddOutput("Out", "");
    AddAttr<Shape>("shape", "").SetDefault({});
    AddAttr<int>("dtype", "").SetDefault(framework::proto::VarType::FP32);
    AddAttr<float>("value", "").SetDefault(0);
    AddAttr<std::string>(
        "str_value",
        "If not empty, the value, with more digits than a float has.")
        .SetDefault("");
    AddComment("A tensor whose elements are all the same.");
  }
};

struct FillConstantType : framework::VarTypeInference {
  void operator()(framework::InferVarTypeContext* ctx) const override {
    ctx->SetOutputDataType("Out", framework::ToVarType(BOOST_GET_CONST(
                                      int, ctx->GetAttr("dtype"))));
  }
};

struct UnaryMaker : OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
  }
};

struct BinaryMaker : UnaryMaker {
  void Make() override {
    UnaryMaker::Make();
    AddInput("Y", "Broadcasts with X.");
  }
};

struct ElementwiseMaker : BinaryMaker {
  void Make() override {
    BinaryMaker::Make();
    AddAttr<int>("axis",
                 "Where the input of lower rank starts; -1 aligns the ends.")
        .SetDefault(-1);
  }
};

struct CastMaker : UnaryMaker {
  void Make() override {
    UnaryMaker::Make();
    AddAttr<int>("out_dtype", "");
    AddAttr<int>("in_dtype",
                 "The type of X, which the gradient is cast back to.")
        .SetDefault(-1);
  }
};

struct ScaleMaker : UnaryMaker {
  void Make() override {
    UnaryMaker::Make();
    AddInput("ScaleTensor", "Takes the place of scale.").AsDispensable();
    AddAttr<float>("scale", "").SetDefault(1);
    AddAttr<float>("bias", "").SetDefault(0);
    AddAttr<bool>("bias_after_scale",
                  "scale * X + bias, or else scale * (X + bias).")
        .SetDefault(true);
  }
};

struct BoolOut : framework::VarTypeInference {
  void operator()(framework::InferVarTypeContext* ctx) const override {
    ctx->SetOutputDataType("Out", framework::proto::VarType::BOOL);
  }
};

// For operators whose gradient is a forward operator on the gradient of Out.
struct ForwardAsGradMaker : GradMaker {
  using GradMaker::GradMaker;

  void Describe(framework::OpDesc* op, const std::string& type,
                const framework::AttributeMap& attrs) const {
    *op = {type, {{"X", OutputGrad("Out")}}, {{"Out", InputGrad("X")}}, attrs};
  }
};

struct CastGradMaker : ForwardAsGradMaker {
  using ForwardAsGradMaker::ForwardAsGradMaker;

  void Apply(framework::OpDesc* op) const override {
    Describe(op, "cast",
             {{"out_dtype", GetAttr("in_dtype")},
              {"in_dtype", GetAttr("out_dtype")}});
  }
};

struct ScaleGradMaker : ForwardAsGradMaker {
  using ForwardAsGradMaker::ForwardAsGradMaker;

  void Apply(framework::OpDesc* op) const override {
    Describe(op, "scale", {{"scale", GetAttr("scale")}});
    op->SetInput("ScaleTensor", Input("ScaleTensor"));
  }
};

struct SignGradMaker : ForwardAsGradMaker {
  using ForwardAsGradMaker::ForwardAsGradMaker;

  void Apply(framework::OpDesc* op) const override {
    Describe(op, "scale", {{"scale", 0.0F}});
  }
};

}  // namespace
}  // namespace fluid2phi::operators

namespace ops = fluid2phi::operators;

REGISTER_OPERATOR(fill_constant, ops::FillConstantOp, ops::FillConstantMaker,
                  ops::FillConstantType);
REGISTER_OPERATOR(cast, ops::Operator<ops::InferSameShape>, ops::CastMaker,
                  ops::CastGradMaker, ops::OutTypeOfAttribute);
REGISTER_OPERATOR(scale, ops::Operator<ops::InferSameShape>, ops::ScaleMaker,
                  ops::ScaleGradMaker, ops::OutTypeOfX);
REGISTER_OPERATOR(sign, ops::Operator<ops::InferSameShape>, ops::UnaryMaker,
                  ops::SignGradMaker, ops::OutTypeOfX);
REGISTER_OPERATOR(exp, ops::Operator<ops::InferSameShape>, ops::UnaryMaker,
                  ops::GradOfEverything, ops::OutTypeOfX);
REGISTER_OPERATOR(exp_grad, ops::Operator<ops::InferExpGradShape>);

#define REGISTER_ELEMENTWISE_OP(type)                              \
  REGISTER_OPERATOR(type, ops::Operator<ops::InferBroadcastShape>, \
                    ops::ElementwiseMaker, ops::GradOfEverything,  \
                    ops::OutTypeOfX)                               \
  REGISTER_OPERATOR(type##_grad, ops::Operator<ops::InferGradientsOfXAndY>)

REGISTER_ELEMENTWISE_OP(elementwise_add);
REGISTER_ELEMENTWISE_OP(elementwise_sub);
REGISTER_ELEMENTWISE_OP(elementwise_mul);
REGISTER_ELEMENTWISE_OP(elementwise_div);

#define REGISTER_BINARY_LOGICAL_OP(type)                           \
  REGISTER_OPERATOR(type, ops::Operator<ops::InferBroadcastShape>, \
                    ops::BinaryMaker, ops::BoolOut)

REGISTER_BINARY_LOGICAL_OP(logical_and);
REGISTER_BINARY_LOGICAL_OP(logical_or);
REGISTER_BINARY_LOGICAL_OP(logical_xor);
REGISTER_OPERATOR(logical_not, ops::Operator<ops::InferSameShape>,
                  ops::UnaryMaker, ops::BoolOut);
