// An operator whose gradient is SelectedRows if an attribute asks for that.
#include <algorithm>

#include "common.h"
#include "paddle/fluid/framework/selected_rows.h"

namespace paddle {
namespace operators {

class PickRowsMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("Table", "");
    AddInput("Ids", "");
    AddOutput("Out", "");
    AddAttr<bool>("is_sparse", "").SetDefault(false);
    AddComment("");
  }
};

class PickRowsOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    auto table = ctx->GetInputDim("Table");
    auto ids = ctx->GetInputDim("Ids");
    PADDLE_ENFORCE_EQ(table.size(), 2, platform::errors::InvalidArgument("Table must be a matrix"));
    PADDLE_ENFORCE_EQ(ids.size(), 1, platform::errors::InvalidArgument("Ids must be a vector"));
    ctx->SetOutputDim("Out", {ids[0], table[1]});
  }
  framework::OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateVarDataType(ctx, "Table"), ctx.GetPlace());
  }
};

class PickRowsGradOp : public PickRowsOp {
 public:
  using PickRowsOp::PickRowsOp;
  void InferShape(InferShapeContext* ctx) const override {
    ctx->SetOutputDim(GradVarName("Table"), ctx->GetInputDim("Table"));
  }
};

class PickRowsGradKind : public framework::VarTypeInference {
 public:
  void operator()(framework::InferVarTypeContext* ctx) const override {
    using framework::proto::VarType;
    ctx->SetOutputType(GradVarName("Table"),
                       BOOST_GET_CONST(bool, ctx->GetAttr("is_sparse")) ? VarType::SELECTED_ROWS : VarType::LOD_TENSOR);
  }
};

template <typename T>
class PickRowsGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;

 protected:
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("pick_rows_grad");
    op->SetInput("Table", this->Input("Table"));
    op->SetInput("Ids", this->Input("Ids"));
    op->SetInput(GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(GradVarName("Table"), this->InputGrad("Table"));
    op->SetAttrMap(this->Attrs());
  }
};

template <typename T>
class PickRowsKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* table = ctx.Input<Tensor>("Table");
    auto* ids = ctx.Input<Tensor>("Ids");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const int64_t width = table->dims()[1];
    for (int64_t i = 0; i < ids->numel(); ++i) {
      const int64_t row = ids->data<int64_t>()[i];
      PADDLE_ENFORCE_EQ(row >= 0 && row < table->dims()[0], true, platform::errors::OutOfRange("no such row"));
      std::copy_n(table->data<T>() + row * width, width, out + i * width);
    }
  }
};

template <typename T>
class PickRowsGradKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto dims = ctx.Input<Tensor>("Table")->dims();
    auto* ids = ctx.Input<Tensor>("Ids");
    auto* given = ctx.Input<Tensor>(GradVarName("Out"));
    const int64_t* rows = ids->data<int64_t>();
    if (ctx.Attr<bool>("is_sparse")) {
      auto* sparse = ctx.Output<framework::SelectedRows>(GradVarName("Table"));
      sparse->set_height(dims[0]);
      sparse->set_rows(std::vector<int64_t>(rows, rows + ids->numel()));
      std::copy_n(given->data<T>(), given->numel(),
                  sparse->mutable_value()->mutable_data<T>(given->dims(), ctx.GetPlace()));
      return;
    }
    T* dense = ctx.Output<framework::LoDTensor>(GradVarName("Table"))->mutable_data<T>(ctx.GetPlace());
    std::fill_n(dense, dims[0] * dims[1], T(0));
    for (int64_t i = 0; i < given->numel(); ++i)
      dense[rows[i / dims[1]] * dims[1] + i % dims[1]] += given->data<T>()[i];
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(pick_rows, ops::PickRowsOp, ops::PickRowsMaker, ops::PickRowsGradMaker<paddle::framework::OpDesc>,
                  ops::PickRowsGradMaker<paddle::imperative::OpBase>);
REGISTER_OPERATOR(pick_rows_grad, ops::PickRowsGradOp, ops::PickRowsGradKind);
REGISTER_OP_CPU_KERNEL(pick_rows, ops::PickRowsKernel<float>);
REGISTER_OP_CPU_KERNEL(pick_rows_grad, ops::PickRowsGradKernel<float>);
