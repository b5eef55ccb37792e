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
