#include "operator_fixture.h"

USE_CPU_ONLY_OP(affine);

namespace fluid2phi::test {
namespace {

using testing::ElementsAre;
using VarType = fluid::proto::VarType;

class LegacyOperator : public OperatorTest {
 protected:
  void SetUp() override {
    SetRoutes("legacy");
    Fill<float>(Tensor("x"), {2}, {1, 2});
  }
};

TEST_F(LegacyOperator, RunsWithDefaultsAndOptionalInputs) {
  RunOp("affine", {{"X", {"x"}}}, {"out"});
  EXPECT_THAT(Values<float>(*Tensor("out")), ElementsAre(2, 4));
  RunOp("affine", {{"X", {"x"}}, {"Bias", {"x"}}}, {"out"}, {{"factor", 10}});
  EXPECT_THAT(Values<float>(*Tensor("out")), ElementsAre(11, 22));
}

TEST_F(LegacyOperator, ChecksSlotsAndAttributes) {
  const auto with = [&](const fluid::AttributeMap& attrs) {
    return [this, attrs] { RunOp("affine", {{"X", {"x"}}}, {"out"}, attrs); };
  };
  EXPECT_THAT(with({{"factor", -1.0F}}), FailsWith("factor is too small"));
  EXPECT_THAT(with({{"factor", "two"}}),
              FailsWith("factor is read as another type"));
  EXPECT_THAT(with({{"mode", "slow"}}), FailsWith("mode cannot be slow"));
  EXPECT_THAT([&] { RunOp("stack_rows", {{"X", {"x"}}}, {"out"}); },
              FailsWith("times has no default"));
  EXPECT_THAT([&] { RunOp("affine", {}, {"out"}); }, FailsWith("needs slot X"));
  EXPECT_THAT([&] { RunOp("unheard_of", {}, {}); },
              FailsWith("not registered"));
}

TEST_F(LegacyOperator, SelectsTheKernelByTheTypeThatAllInputsShare) {
  Fill<double>(Tensor("wide"), {2}, {0.1, 0.2});
  Fill<int>(Tensor("whole"), {2}, {1, 2});
  RunOp("affine", {{"X", {"wide"}}}, {"out"});
  EXPECT_EQ(LastKernel().dtype, phi::DataType::FLOAT64);
  EXPECT_THAT(
      [&] { RunOp("affine", {{"X", {"x"}}, {"Bias", {"wide"}}}, {"out"}); },
      FailsWith("differs in type"));
  EXPECT_THAT([&] { RunOp("affine", {{"X", {"whole"}}}, {"out"}); },
              FailsWith("no fluid kernel for int32 on cpu"));
}

// Its kernel is for float, and fluid casts any other input to that.
struct CastingOp : fluid::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fluid::InferShapeContext* /*ctx*/) const override {}
  fluid::OpKernelType GetExpectedKernelType(
      const fluid::ExecutionContext& ctx) const override {
    return {VarType::FP32, ctx.GetPlace()};
  }
  fluid::OpKernelType GetKernelTypeForVar(
      const std::string& /*name*/, const fluid::Tensor& tensor,
      const fluid::OpKernelType& /*expected*/) const override {
    return {tensor.type(), tensor.place()};
  }
};

struct CopyingKernel : fluid::OpKernel<float> {
  void Compute(const fluid::ExecutionContext& ctx) const override {
    fluid::TensorCopy(*ctx.Input<fluid::Tensor>("X"), ctx.GetPlace(),
                      ctx.Output<fluid::Tensor>("Out"));
  }
};

TEST_F(LegacyOperator, ACastLeavesTheCallersTensorAlone) {
  Fill<double>(Tensor("wide"), {2}, {0.5, 3});
  RunOp("copy_as_float", {{"X", {"wide"}}}, {"out"});
  EXPECT_THAT(Values<float>(*Tensor("out")), ElementsAre(0.5, 3));
  EXPECT_THAT(Values<double>(*Tensor("wide")), ElementsAre(0.5, 3));
}

TEST_F(LegacyOperator, AComplexKernelsGradientOfARealVariableIsReal) {
  using Complex = paddle::platform::complex<float>;
  const std::vector<Complex> values = {{3, 4}, {5, 6}};
  Fill<Complex>(Tensor("z"), {2}, values);
  for (const char* route : {"legacy", "phi"}) {
    SetRoutes(route);
    RunOp("alias_each", {{"X", {"z", "z"}}}, {"x@GRAD", "z@GRAD"});
    EXPECT_THAT(Values<float>(*Tensor("x@GRAD")), ElementsAre(3, 5)) << route;
    EXPECT_EQ(Values<Complex>(*Tensor("z@GRAD")), values) << route;
  }
}

TEST_F(LegacyOperator, ShareLoDSharesTheLayoutAndClearsAStaleLoD) {
  Tensor("x")->set_layout(fluid::DataLayout::kNHWC);
  Tensor("out")->set_lod({{0, 7}});
  RunOp("affine", {{"X", {"x"}}}, {"out"});
  EXPECT_TRUE(Tensor("out")->lod().empty());
  EXPECT_EQ(Tensor("out")->layout(), fluid::DataLayout::kNHWC);
}

TEST_F(LegacyOperator, RunsOnTheValueOfSelectedRows) {
  auto* rows = scope_.Var("rows")->GetMutable<fluid::SelectedRows>();
  *rows = fluid::SelectedRows({3}, 10);
  Fill<float>(rows->mutable_value(), {1, 2}, {1, 2});
  RunOp("affine", {{"X", {"rows"}}}, {"out"});
  const auto& out = scope_.FindVar("out")->Get<fluid::SelectedRows>();
  EXPECT_EQ(out.GetCompleteDims(), fluid::make_ddim({10, 2}));
  EXPECT_THAT(Values<float>(out.value()), ElementsAre(2, 4));
}

TEST_F(LegacyOperator, MovesInputsToTheKernelsDeviceAndLeavesTheCallersAlone) {
  const PretendGpus gpus;
  RunOp("alias_each", {{"X", {"x"}}}, {"out"}, {}, phi::GPUPlace(1));
  EXPECT_EQ(LastKernel().place, phi::GPUPlace(1));
  EXPECT_EQ(Tensor("out")->place(), phi::GPUPlace(1));
  EXPECT_EQ(Tensor("x")->place(), phi::CPUPlace());
  EXPECT_THAT(Values<float>(*Tensor("out")), ElementsAre(1, 2));
}

TEST(LegacyBuildTime, InfersShapesWithUnknownSizesAndTypes) {
  fluid::BlockDesc block;
  fluid::VarDesc* x = block.Var("x");
  x->SetShape({-1, 4});
  x->SetLoDLevel(2);
  x->SetDataType(VarType::FP64);
  block.Var("bias")->SetShape({8, 4});
  const fluid::VarDesc* out = block.Var("out");
  fluid::OpDesc op("affine", {{"X", {"x"}}, {"Bias", {"bias"}}},
                   {{"Out", {"out"}}}, {});
  op.InferShape(block);
  op.InferVarType(&block);
  EXPECT_THAT(out->GetShape(), ElementsAre(-1, 4));
  EXPECT_EQ(out->GetLoDLevel(), 2);
  EXPECT_EQ(out->GetDataType(), VarType::FP64);
  op.SetInput("X", {"undeclared"});
  EXPECT_THAT([&] { op.InferShape(block); },
              FailsWith("Input X of operator affine is missing"));
}

TEST(LegacyBuildTime, GradMakersDropGradientsThatNobodyAsksFor) {
  const fluid::OpDesc forward("affine", {{"X", {"x"}}, {"Bias", {"b"}}},
                              {{"Out", {"y"}}}, {{"factor", 3.0F}});
  const auto gradients =
      fluid::OpInfoMap::Instance().Get("affine").make_grad_ops(forward,
                                                               {"b@GRAD"});
  ASSERT_EQ(gradients.size(), 1);
  EXPECT_EQ(gradients[0]->Type(), "affine_grad");
  EXPECT_THAT(gradients[0]->Input("Out@GRAD"), ElementsAre("y@GRAD"));
  EXPECT_THAT(gradients[0]->Output("X@GRAD"), ElementsAre("x@GRAD"));
  EXPECT_THAT(gradients[0]->Output("Bias@GRAD"), ElementsAre());
  EXPECT_EQ(BOOST_GET_CONST(float, gradients[0]->GetAttr("factor")), 3);
}

}  // namespace
}  // namespace fluid2phi::test

REGISTER_OPERATOR(copy_as_float, fluid2phi::test::CastingOp);
REGISTER_OP_CPU_KERNEL(copy_as_float, fluid2phi::test::CopyingKernel);
