// Which source of the kernel's type comes first, and conditions that ask for more than presence.
// RUN: port . -o out
// SHOW: ops.yaml
#include "demo.h"

using Code = fw::proto::VarType::Type;

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddInput("Y", "").AsDispensable();
    AddInput("Z", "").AsDispensable();
    AddAttr<bool>("flag", "").SetDefault(false);
  }
};

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
  }
};

#define SELECTS(name, body)                                                               \
  struct name##_op : DemoOp {                                                             \
    using DemoOp::DemoOp;                                                                 \
    fw::OpKernelType GetExpectedKernelType(const fw::ExecutionContext& ctx) const override { \
      Code type = IndicateVarDataType(ctx, "X");                                          \
      body;                                                                               \
      return fw::OpKernelType(type, ctx.GetPlace());                                      \
    }                                                                                     \
  };                                                                                      \
  REGISTER_OPERATOR(name, name##_op, Maker);                                              \
  REGISTER_OP_CPU_KERNEL(name, Kernel)

SELECTS(later_input, if (ctx.HasInput("Y")) type = IndicateVarDataType(ctx, "Y"));
SELECTS(promoted_if_there, if (ctx.HasInput("Y")) type = IndicateOrPromoteVarDataTypes(ctx, "X", "Y"));
SELECTS(first_of_list, auto all = ctx.MultiInputVar("Y");
        if (!all.empty() && all[0]->IsType<fw::LoDTensor>()) type = all[0]->Get<fw::LoDTensor>().type());
SELECTS(by_third_input, if (ctx.HasInput("Z")) type = IndicateVarDataType(ctx, "Y"));
SELECTS(by_type, if (type == fw::proto::VarType::FP16) type = fw::proto::VarType::FP32);
SELECTS(by_place, if (paddle::platform::is_cpu_place(ctx.GetPlace())) type = fw::proto::VarType::FP32);
SELECTS(by_number, if (ctx.Attr<bool>("flag")) type = static_cast<Code>(5));
SELECTS(promoted_by_flag, if (ctx.Attr<bool>("flag")) type = IndicateOrPromoteVarDataTypes(ctx, "X", "Y"));
