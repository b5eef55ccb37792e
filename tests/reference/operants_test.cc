#include <thread>

#include "dual_path.h"
#include "fluid2phi/autograd.h"
#include "fluid2phi/operants_mode.h"
#include "fluid2phi/program.h"
#include "fluid2phi/tensor_index.h"
#include "paddle/phi/api/include/api.h"

namespace fluid2phi::test {
namespace {

class Operants : public testing::TestWithParam<phi::Place> {
 protected:
  using Tensor = paddle::Tensor;

  void SetUp() override {
    if (DeviceCount(GetParam()) == 0) GTEST_SKIP() << "no GPU";
  }

  template <typename T>
  static Tensor Make(const phi::DDim& dims, const std::vector<T>& values) {
    phi::DenseTensor dense;
    Fill(&dense, dims, values);
    return TensorOf(dense).copy_to(GetParam(), /*blocking=*/true);
  }

  static Tensor Leaf(const std::vector<float>& values) {
    Tensor leaf = Make<float>({static_cast<int64_t>(values.size())}, values);
    SetStopGradient(leaf, false);
    return leaf;
  }

  template <typename T = float>
  static std::vector<T> Read(const Tensor& tensor) {
    EXPECT_EQ(tensor.place(), GetParam());
    EXPECT_EQ(LastKernel().place, GetParam());
    return Values<T>(DenseOf(tensor));
  }
};
INSTANTIATE_TEST_SUITE_P(On, Operants, KernelPlaces(),
                         [](const auto& each) { return NameOf(each.param); });

TEST_P(Operants, Arithmetic) {
  const Tensor x = Make<float>({2}, {6, -2});
  const Tensor y = Make<float>({2}, {3, 4});
  EXPECT_THAT(Read(x + y), ElementsAre(9, 2));
  EXPECT_THAT(Read(x - y), ElementsAre(3, -6));
  EXPECT_THAT(Read(x * y), ElementsAre(18, -8));
  EXPECT_THAT(Read(x / y), ElementsAre(2, -0.5));
  EXPECT_THAT(Read((x + 2) * 3 / 4 - 1), ElementsAre(5, -1));
  EXPECT_THAT(Read(1 + 2 * (10 - 12 / -x)), ElementsAre(25, 9));
  EXPECT_THAT(Read((x * 0).exp().sum()), ElementsAre(2));
  EXPECT_THAT(Read(x.matmul(y)), ElementsAre(10));
  EXPECT_THAT([&] { x + y.cast(phi::DataType::INT32); },
              FailsWith("cast one of them"));
}

TEST_P(Operants, ComparisonsAndBits) {
  const Tensor x = Make<int>({3}, {1, 2, 6});
  const Tensor y = Make<int>({1}, {2});
  EXPECT_THAT(Read<bool>(x < y), ElementsAre(true, false, false));
  EXPECT_THAT(Read<bool>(x <= y), ElementsAre(true, true, false));
  EXPECT_THAT(Read<bool>(x > y), ElementsAre(false, false, true));
  EXPECT_THAT(Read<bool>(x >= y), ElementsAre(false, true, true));
  EXPECT_THAT(Read<bool>(x == y), ElementsAre(false, true, false));
  EXPECT_THAT(Read<bool>(x != y), ElementsAre(true, false, true));
  EXPECT_THAT(Read<int>(x & y), ElementsAre(0, 2, 2));
  EXPECT_THAT(Read<int>(x | y), ElementsAre(3, 2, 6));
  EXPECT_THAT(Read<int>(x ^ y), ElementsAre(3, 0, 4));
  EXPECT_THAT(Read<int>(~x), ElementsAre(-2, -3, -7));
}

TEST_P(Operants, IntegersWrapAndNeverTrap) {
  const Tensor lowest = Make<int>({1}, {INT32_MIN});
  EXPECT_THAT(Read<int>(lowest / -1), ElementsAre(INT32_MIN));
  EXPECT_THAT(Read<int>(lowest - 1), ElementsAre(INT32_MAX));
}

TEST_P(Operants, EagerModeRecordsAndPhiModeDoesNot) {
  const Tensor x = Leaf({1, 3});
  Backward((x * x + x).sum());
  EXPECT_THAT(Read(GradOf(x)), ElementsAre(3, 7));
  EXPECT_TRUE(StopsGradient(paddle::multiply(x, x)));
  const PhiMode phi_mode;
  const Tensor square = x * x;
  EXPECT_THAT(Read(square), ElementsAre(1, 9));
  EXPECT_THAT([&] { Backward(square); }, FailsWith("no gradient"));
}

TEST_P(Operants, StaticModeAppendsAndTheProgramRuns) {
  Program program;
  const Tensor x = program.Input("x", {-1, 2}, phi::DataType::FLOAT32);
  Tensor y;
  {
    const ScopedOperantsMode building(&program);
    y = x * x + 1;
    SetItem(&y, {Ellipsis(), 0}, 0);
  }
  EXPECT_THAT(y.shape(), ElementsAre(-1, 2));
  EXPECT_FALSE(y.initialized());
  EXPECT_THAT(program.Operations(),
              ElementsAre("multiply", "add", "set_value"));
  EXPECT_THAT(
      Read(program.Run({{"x", Make<float>({2, 2}, {1, 2, 3, 4})}}, {y})[0]),
      ElementsAre(0, 5, 0, 17));
}

TEST_P(Operants, ItemsAreWrittenInPlaceAndGradientsFollow) {
  Tensor x = Leaf({1, 2, 3, 4});
  const Tensor value = Leaf({7, 8, 9});
  EXPECT_THAT([&] { SetItem(&x, {0}, 1); }, FailsWith("leaf"));
  Tensor y = x + 0;
  SetItem(&y, {Make<int>({3}, {1, -1, 1})}, value);
  SetItem(&y, {y < Make<float>({1}, {2})}, 5);
  EXPECT_THAT(Read(y), ElementsAre(5, 9, 3, 8));
  EXPECT_EQ(y.current_inplace_version(), 2);
  Backward(GetItem(y, {Slice{{}, {}, -1}}), Make<float>({4}, {40, 30, 20, 10}));
  EXPECT_THAT(Read(GradOf(x)), ElementsAre(0, 0, 30, 0));
  EXPECT_THAT(Read(GradOf(value)), ElementsAre(0, 40, 20));
}

TEST_P(Operants, AWrittenSliceStopsTheGradient) {
  const Tensor x = Leaf({1, 2, 3, 4});
  Tensor y = x * 2;
  SetItem(&y, {Slice{1, 3}}, 0);
  Backward(y);
  EXPECT_THAT(Read(GradOf(x)), ElementsAre(2, 0, 0, 2));
}

TEST_P(Operants, LongRowsAreWrittenToTheirVeryEnds) {
  Tensor x = paddle::full({3, 50'003}, 1, phi::DataType::INT16, GetParam());
  SetItem(&x, {Slice(), Slice{1, -1}}, 2);
  SetItem(&x, {x == Make<int16_t>({1}, {2})}, 3);
  SetItem(&x, {0}, GetItem(x, {1, Slice{{}, {}, -1}}) * 2);
  EXPECT_THAT(Read<int64_t>(x.sum({1})),
              ElementsAre(300'010, 150'005, 150'005));
}

TEST(OperantsMode, IsPerThreadAndNeedsNoEagerMode) {
  const PhiMode phi_mode;
  Program program;
  std::thread([&program] {
    EXPECT_EQ(CurrentOperantsMode(), OperantsMode::kEager);
    const ScopedOperantsMode building(&program);
    program.Input("x", {1}, phi::DataType::FLOAT32).exp();
  }).join();
  EXPECT_THAT(program.Operations(), ElementsAre("exp"));
  EXPECT_EQ(CurrentOperantsMode(), OperantsMode::kPhi);
}

TEST(OperantsMode, ScopesMayEndInAnyOrder) {
  Program program;
  auto outer = std::make_unique<ScopedOperantsMode>(&program);
  auto inner = std::make_unique<PhiMode>();
  outer.reset();
  EXPECT_EQ(CurrentOperantsMode(), OperantsMode::kPhi);
  inner.reset();
  EXPECT_EQ(CurrentOperantsMode(), OperantsMode::kEager);
  EXPECT_THAT(
      [] { const ScopedOperantsMode no_program(OperantsMode::kStatic); },
      FailsWith("needs a Program"));
}

TEST(Threads, ShareTheKernelsPool) {
  const paddle::Tensor ones = paddle::full({300'000}, 1, phi::DataType::INT32);
  std::vector<std::thread> threads;
  for (int factor = 1; factor <= 4; ++factor) {
    threads.emplace_back([&ones, factor] {
      for (int i = 0; i < 20; ++i)
        EXPECT_EQ(*paddle::dot(ones, ones * factor).data<int>(),
                  300'000 * factor);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace fluid2phi::test
