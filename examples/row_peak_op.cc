// Example operators for fluid2phi, written the old way on purpose.

#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

class RowPeakOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    auto x_dims = ctx->GetInputDim("X");
    PADDLE_ENFORCE_EQ(x_dims.size(), 2,
                      platform::errors::InvalidArgument("X must be a matrix."));
    ctx->SetOutputDim("Peak", {x_dims[0]});
    ctx->SetOutputDim("Column", {x_dims[0]});
  }

 protected:
  framework::OpKernelType GetExpectedKernelType(
      const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(
        OperatorWithKernel::IndicateVarDataType(ctx, "X"), ctx.GetPlace());
  }
};

class RowPeakOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "A matrix.");
    AddOutput("Peak", "The largest value of each row.");
    AddOutput("Column", "Where each row first has that value, as int64.");
    AddComment("Finds the largest value of each row, and its position.");
  }
};

// Of equal values, the leftmost wins.
template <typename T>
class RowPeakKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    const auto* x = ctx.Input<framework::Tensor>("X");
    T* peaks =
        ctx.Output<framework::Tensor>("Peak")->mutable_data<T>(ctx.GetPlace());
    auto* columns = ctx.Output<framework::Tensor>("Column")
                        ->mutable_data<int64_t>(ctx.GetPlace());

    const int64_t width = x->dims()[1];
    for (int64_t row = 0; row < x->dims()[0]; ++row) {
      const T* values = x->data<T>() + row * width;
      columns[row] = std::max_element(values, values + width) - values;
      peaks[row] = values[columns[row]];
    }
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OP_WITHOUT_GRADIENT(row_peak, ops::RowPeakOp, ops::RowPeakOpMaker);
REGISTER_OP_CPU_KERNEL(row_peak, ops::RowPeakKernel<float>,
                       ops::RowPeakKernel<double>, ops::RowPeakKernel<int>);
