#include <cstdlib>

#include "fluid2phi/legacy_call.h"
#include "operator_fixture.h"
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/kernel_registry.h"

PD_DECLARE_KERNEL(scale_shift, CPU, ALL_LAYOUT);

namespace {

// An operator whose output's shape is an attribute, a tensor, or one tensor per
// axis.
void ShapedInferMeta(const phi::IntArray& shape, phi::DataType dtype,
                     phi::MetaTensor* out) {
  out->set_dims(phi::make_ddim(shape.GetData()));
  out->set_dtype(dtype);
}

phi::KernelSignature ShapedMapping(const phi::ArgumentMappingContext& ctx) {
  return {"shaped",
          {},
          {ctx.HasInput("Shape") ? "Shape" : "shape", "dtype"},
          {"Out"}};
}

DECLARE_INFER_SHAPE_FUNCTOR(shaped, ShapedInferShape,
                            PD_INFER_META(ShapedInferMeta));

}  // namespace

REGISTER_OPERATOR(shaped, paddle::framework::OperatorWithKernel,
                  ShapedInferShape)
PD_REGISTER_ARG_MAPPING_FN(shaped, ShapedMapping);

namespace fluid2phi::test {
namespace {

using testing::ElementsAre;

class Bridge : public OperatorTest {
 protected:
  void SetUp() override {
    Fill<float>(Tensor("x"), {2}, {1, 2});
    Fill<double>(Tensor("wide"), {1, 2}, {1, 2});
  }

  bool RunsOnPhi(const std::string& type, const std::string& input,
                 const phi::Place& place = phi::CPUPlace()) {
    RunOp(type, {{"X", {input}}}, {"out"}, {}, place);
    return LastKernel().is_phi;
  }
};

TEST_F(Bridge, PrefersPhiWhereAKernelForTheTypeExists) {
  EXPECT_TRUE(RunsOnPhi("affine", "x"));
  EXPECT_FALSE(RunsOnPhi("affine", "wide"));
}

TEST_F(Bridge, MixesBothKindsOfKernelInOneProgram) {
  SetRoute("affine", Route::kLegacy);
  EXPECT_FALSE(RunsOnPhi("affine", "x"));
  RunOp("alias_each", {{"X", {"out"}}}, {"second"});
  EXPECT_TRUE(LastKernel().is_phi);
  EXPECT_THAT(Values<float>(*Tensor("second")), ElementsAre(2, 4));
}

TEST_F(Bridge, NeverFallsBackWhenPhiIsDemanded) {
  SetDefaultRoute(Route::kPhi);
  EXPECT_THAT([&] { RunsOnPhi("affine", "wide"); },
              FailsWith("no phi kernel scale_shift for cpu/float64"));
  EXPECT_THAT(
      [&] { RunOp("stack_rows", {{"X", {"wide"}}}, {"out"}, {{"times", 2}}); },
      FailsWith("no argument mapping"));
}

TEST_F(Bridge, RoutesPerBackend) {
  const PretendGpus gpus;
  SetRoutes(" legacy, alias_each:gpu = phi");
  EXPECT_FALSE(RunsOnPhi("alias_each", "x"));
  EXPECT_TRUE(RunsOnPhi("alias_each", "x", phi::GPUPlace(1)));
  EXPECT_EQ(Tensor("out")->place(), phi::GPUPlace(1));
  EXPECT_THAT([] { SetRoutes("affine=new"); },
              FailsWith("\"affine=new\" is not a route"));
  EXPECT_EQ(GetRoute("affine", phi::Backend::CPU), Route::kLegacy);
}

TEST_F(Bridge, LeavesAnInputWhereItIsIfTheKernelSaysSo) {
  const PretendGpus gpus;
  ASSERT_TRUE(RunsOnPhi("alias_each", "wide", phi::GPUPlace(0)));
  EXPECT_EQ(Tensor("out")->place(), phi::CPUPlace());
}

TEST_F(Bridge, TakesRoutesFromTheEnvironment) {
  // In a new process, since the variable is read once.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  setenv("FLUID2PHI_ROUTE", "affine=legacy", 1);
  EXPECT_EXIT(
      std::exit(!RunsOnPhi("affine", "x") && RunsOnPhi("alias_each", "x") ? 0
                                                                          : 1),
      testing::ExitedWithCode(0), "");
  unsetenv("FLUID2PHI_ROUTE");
}

TEST_F(Bridge, MapsOptionalInputsAndAttributeOrTensor) {
  Fill<float>(Tensor("five"), {1}, {5});
  for (const Route route : {Route::kLegacy, Route::kPhi}) {
    SetDefaultRoute(route);
    RunOp("affine", {{"X", {"x"}}, {"Bias", {"x"}}}, {"out"},
          {{"factor", 3.0F}});
    EXPECT_THAT(Values<float>(*Tensor("out")), ElementsAre(4, 8));
    RunOp("affine", {{"X", {"x"}}, {"FactorTensor", {"five"}}}, {"out"},
          {{"factor", 3.0F}});
    EXPECT_THAT(Values<float>(*Tensor("out")), ElementsAre(5, 10));
    EXPECT_EQ(LastKernel().is_phi, route == Route::kPhi);
  }
}

TEST_F(Bridge, PassesListsWithGapsAndCopiesNoTensor) {
  Fill<float>(Tensor("y"), {1}, {9});
  RunOp("alias_each", {{"X", {"x", "y"}}}, {fluid::kEmptyVarName, "out"});
  ASSERT_TRUE(LastKernel().is_phi);
  EXPECT_EQ(Tensor("out")->data<float>(), Tensor("y")->data<float>());
}

TEST_F(Bridge, OneInferMetaServesRunTimeBuildTimeAndPhi) {
  Tensor("out")->set_lod({{0, 9}});
  RunOp("stack_rows", {{"X", {"wide"}}}, {"out"}, {{"times", 3}});
  EXPECT_THAT(Values<double>(*Tensor("out")), ElementsAre(1, 2, 1, 2, 1, 2));
  EXPECT_TRUE(Tensor("out")->lod().empty());

  fluid::BlockDesc block;
  block.Var("x")->SetShape({-1, 2});
  block.Var("x")->SetLoDLevel(1);
  block.Var("x")->SetDataType(fluid::proto::VarType::FP64);
  const fluid::VarDesc* out = block.Var("out");
  fluid::OpDesc("stack_rows", {{"X", {"x"}}}, {{"Out", {"out"}}},
                {{"times", 3}})
      .InferShape(block);
  EXPECT_THAT(out->GetShape(), ElementsAre(-1, 2));
  EXPECT_EQ(out->GetLoDLevel(), 1);
  EXPECT_EQ(out->GetDataType(), fluid::proto::VarType::FP64);
}

TEST_F(Bridge, GivesPlaceholdersForTensorValuedAttributesAtBuildTime) {
  fluid::BlockDesc block;
  block.Var("three")->SetShape({3});
  block.Var("one")->SetShape({1});
  const fluid::VarDesc* out = block.Var("out");
  const auto infer = [&](const std::vector<std::string>& shape) {
    fluid::OpDesc("shaped", {{"Shape", shape}}, {{"Out", {"out"}}},
                  {{"shape", std::vector<int>{4, 5}}, {"dtype", 3}})
        .InferShape(block);
    return out->GetShape();
  };
  EXPECT_THAT(infer({}), ElementsAre(4, 5));
  EXPECT_THAT(infer({"three"}), ElementsAre(-1, -1, -1));
  EXPECT_THAT(infer({"one", "one"}), ElementsAre(-1, -1));
  EXPECT_EQ(out->GetDataType(), fluid::proto::VarType::INT64);
}

TEST(LegacyCall, RunsAnUnportedOperatorOnPhiTensorsInPlace) {
  phi::DenseTensor x;
  Fill<float>(&x, {2}, {1, 2});
  x.set_lod({{0, 2}});
  phi::DenseTensor out;
  const float* memory = phi::CPUContext().Alloc<float>(&out.Resize({2}));
  RunLegacyOp("affine", phi::CPUContext(), {{"X", {&x}}}, {{"factor", 4.0F}},
              {{"Out", {&out}}});
  EXPECT_FALSE(LastKernel().is_phi);
  EXPECT_THAT(Values<float>(out), ElementsAre(4, 8));
  EXPECT_EQ(out.data<float>(), memory);
  EXPECT_EQ(out.lod(), x.lod());
}

TEST(LegacyCall, RunsAnOldInferShapeOnMetaTensorsInBothPhases) {
  const phi::DenseTensor x(nullptr, {phi::DataType::FLOAT32, {-1, 3}});
  const phi::DenseTensor bias(nullptr, {phi::DataType::FLOAT32, {5, 3}});
  phi::DenseTensor out;
  const phi::MetaTensor meta_x(x);
  const phi::MetaTensor meta_bias(bias);
  phi::MetaTensor meta_out(out);
  const auto infer = [&](bool is_runtime) {
    RunLegacyInferShape("affine", {{"X", {&meta_x}}, {"Bias", {&meta_bias}}},
                        {}, {{"Out", {&meta_out}}}, {is_runtime, false});
  };
  infer(false);
  EXPECT_EQ(out.dims(), x.dims());
  EXPECT_THAT([&] { infer(true); }, FailsWith("Bias must be like X"));
}

}  // namespace
}  // namespace fluid2phi::test
