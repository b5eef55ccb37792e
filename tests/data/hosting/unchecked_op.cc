// Hosted operators for which `verify` can find no evidence.
#include "common.h"
#include "paddle/fluid/framework/selected_rows.h"

namespace {

// addresses: where the kernel finds its input and its output.
struct AddressesOp : fw::OperatorBase {
  using OperatorBase::OperatorBase;
  void RunImpl(const fw::Scope& scope, const paddle::platform::Place& place) const override {
    int64_t* out = scope.FindVar(Output("Out"))->GetMutable<fw::LoDTensor>()->mutable_data<int64_t>({2}, place);
    out[0] = reinterpret_cast<int64_t>(scope.FindVar(Input("X"))->Get<fw::LoDTensor>().data<float>());
    out[1] = reinterpret_cast<int64_t>(out);
  }
};

// rows_of: the row numbers of SelectedRows.
struct RowsOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext*) const override {}
};

struct RowsKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const auto& rows = ctx.Input<fw::SelectedRows>("X")->rows();
    std::copy(rows.begin(), rows.end(),
              ctx.Output<Tensor>("Out")->mutable_data<int64_t>({static_cast<int64_t>(rows.size())}, ctx.GetPlace()));
  }
};

}  // namespace

REGISTER_OPERATOR(addresses, AddressesOp, GainMaker);
REGISTER_OP_WITHOUT_GRADIENT(rows_of, RowsOp, GainMaker);
REGISTER_OP_CPU_KERNEL(rows_of, RowsKernel);
