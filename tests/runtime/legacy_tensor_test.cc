#include <cmath>
#include <limits>

#include "fluid2phi/half_rounding.h"
#include "paddle/fluid/framework/eigen.h"
#include "paddle/fluid/framework/scope.h"
#include "support.h"

namespace fluid2phi::test {
namespace {

namespace fluid = paddle::framework;
namespace platform = paddle::platform;
using testing::ElementsAre;

TEST(LegacyTensor, HasFluidsDefaultsAndNumbers) {
  fluid::Tensor tensor;
  EXPECT_EQ(tensor.dims(), fluid::make_ddim({0}));
  EXPECT_THAT([&] { tensor.type(); }, FailsWith("no type"));
  tensor.mutable_data<platform::float16>({2}, platform::CPUPlace());
  EXPECT_EQ(tensor.type(), 4);
  EXPECT_EQ(tensor.dtype(), phi::DataType::FLOAT16);
  tensor.set_layout(fluid::DataLayout::kNHWC);
  EXPECT_EQ(static_cast<const phi::DenseTensor&>(tensor).layout(),
            phi::DataLayout::NHWC);
}

TEST(LegacyTensor, AssignmentThroughTheBaseLeavesLoDBehind) {
  fluid::LoDTensor source(fluid::LoD{{0, 2}});
  Fill<int>(&source, {2}, {1, 2});
  fluid::LoDTensor target(fluid::LoD{{0, 1, 2}});
  static_cast<fluid::Tensor&>(target) = source;
  EXPECT_TRUE(target.IsSharedBufferWith(source));
  EXPECT_EQ(target.lod(), (fluid::LoD{{0, 1, 2}}));
  target = source;
  EXPECT_EQ(target.lod(), source.lod());
}

TEST(LegacyTensor, CopiesAndCasts) {
  fluid::Tensor source;
  Fill<float>(&source, {1, 2}, {1.75F, -2});
  source.set_layout(fluid::DataLayout::kNHWC);
  fluid::Tensor copy;
  fluid::TensorCopySync(source, platform::CPUPlace(), &copy);
  EXPECT_FALSE(copy.IsSharedBufferWith(source));
  EXPECT_EQ(copy.layout(), fluid::DataLayout::kNHWC);
  fluid::CastTensor(copy, fluid::proto::VarType::INT64, &copy);
  EXPECT_THAT(Values<int64_t>(copy), ElementsAre(1, -2));
  EXPECT_EQ(copy.dims(), source.dims());
}

TEST(LegacyTensor, RejectsWhatOnlyPhiAccepts) {
  fluid::Tensor tensor;
  Fill<int>(&tensor, {1, 0}, {});
  EXPECT_THAT([&] { tensor.Slice(1, 1); }, FailsWith("no rows 1 to 1"));
  EXPECT_THAT([&] { tensor.Split(1, 1); }, FailsWith("no rows"));
  EXPECT_THAT([&] { fluid::slice_ddim(tensor.dims(), 2, 1); },
              FailsWith("no axes 2 to 1"));
  EXPECT_THAT([&] { tensor.dims().transpose({1, 1}); }, FailsWith("each axis"));
  const platform::CPUPlace cpu;
  EXPECT_THAT([&] { tensor.mutable_data<int>({2}, cpu, 7); },
              FailsWith("too few"));
  EXPECT_THAT([&] { tensor.mutable_data(cpu, fluid::proto::VarType::RAW); },
              FailsWith("unknown type"));
}

TEST(LegacyTensor, NamesTypesAndLayoutsAsFluidDid) {
  EXPECT_EQ(fluid::DataTypeToString(fluid::proto::VarType::FP32), "float");
  EXPECT_EQ(fluid::DataTypeToString(fluid::proto::VarType::INT64), "int64_t");
  EXPECT_EQ(fluid::DataLayoutToString(fluid::DataLayout::kAnyLayout),
            "ANY_LAYOUT");
}

TEST(LegacyHalfTypes, CutOffUnlessAskedToRoundAsPhi) {
  using platform::bfloat16;
  using platform::float16;
  EXPECT_EQ(static_cast<float>(float16(-2051)), -2050);
  EXPECT_EQ(float16(0x1.fp-24F).x, 1);
  EXPECT_EQ(static_cast<float>(float16(65504)), 65504);
  EXPECT_TRUE(std::isinf(float16(65505)));
  EXPECT_TRUE(std::isnan(float16(NAN)));
  EXPECT_EQ(static_cast<float>(bfloat16(259)), 258);
  EXPECT_EQ(static_cast<float>(std::numeric_limits<float16>::epsilon()),
            0x1p-13F);
  EXPECT_EQ(phi::dtype::float16(float16(2051)).x, float16(2050).x);

  const HalvesRoundedAsPhi as_phi;
  half_rounding.differed = false;
  EXPECT_EQ(static_cast<float>(float16(2049)), 2048);
  EXPECT_FALSE(half_rounding.differed);
  EXPECT_EQ(static_cast<float>(float16(-2051)), -2052);
  EXPECT_EQ(static_cast<float>(bfloat16(259)), 260);
  EXPECT_TRUE(half_rounding.differed);
}

TEST(LegacyTensor, EigenViewsWorkOnItsMemory) {
  fluid::Tensor tensor;
  Fill<int>(&tensor, {2, 1, 2}, {1, 2, 3, 4});
  fluid::Tensor sums;
  sums.mutable_data<int>({2}, platform::CPUPlace());
  fluid::EigenVector<int>::Flatten(sums).device(
      *platform::CPUDeviceContext().eigen_device()) =
      fluid::EigenMatrix<int>::Reshape(tensor, 1).sum(Eigen::DSizes<int, 1>(1));
  EXPECT_THAT(Values<int>(sums), ElementsAre(3, 7));
  EXPECT_THAT([&] { fluid::EigenMatrix<int>::From(tensor); },
              FailsWith("cannot be viewed with 2 axes"));
}

TEST(LoD, ConvertsLengthsAndNestedOffsets) {
  const fluid::LoD lod = fluid::ConvertToOffsetBasedLoD({{2, 1}, {1, 3, 2}});
  EXPECT_EQ(lod, (fluid::LoD{{0, 2, 3}, {0, 1, 4, 6}}));
  EXPECT_EQ(fluid::ToAbsOffset(lod), (fluid::LoD{{0, 4, 6}, {0, 1, 4, 6}}));
}

TEST(Place, ActsAsAVariant) {
  const platform::Place place = platform::CUDAPlace(1);
  EXPECT_TRUE(platform::is_gpu_place(place));
  EXPECT_EQ(BOOST_GET_CONST(platform::CUDAPlace, place).GetDeviceId(), 1);
  EXPECT_THAT([&] { BOOST_GET_CONST(platform::CPUPlace, place); },
              FailsWith("another kind of place"));
  EXPECT_EQ(
      place.apply_visitor([](auto kind) { return decltype(kind)::kKind; }),
      phi::AllocationType::GPU);
}

TEST(Variable, AcceptsEitherSpellingOfItsType) {
  fluid::Variable variable;
  EXPECT_THAT([&] { variable.Get<fluid::LoDTensor>(); },
              FailsWith("holds nothing"));
  const phi::DenseTensor* made = variable.GetMutable<phi::DenseTensor>();
  EXPECT_EQ(&variable.Get<fluid::LoDTensor>(), made);
  EXPECT_TRUE(variable.IsType<fluid::LoDTensor>());
  EXPECT_FALSE(variable.IsType<fluid::Tensor>());
  EXPECT_THAT([&] { variable.Get<phi::SelectedRows>(); },
              FailsWith("holds LoDTensor, but is read as SelectedRows"));
}

TEST(Scope, ChildrenSeeAndShadowTheirParents) {
  fluid::Scope parent;
  const fluid::Variable* outer = parent.Var("x");
  fluid::Scope& child = parent.NewScope();
  EXPECT_EQ(child.FindVar("x"), outer);
  EXPECT_EQ(child.FindLocalVar("x"), nullptr);
  EXPECT_NE(child.Var("x"), outer);
  child.Var("y");
  EXPECT_EQ(parent.FindVar("y"), nullptr);
}

}  // namespace
}  // namespace fluid2phi::test
