// GetValue and ReshapeToMatrix, and the places that tell the two GetValues
// apart.
#include <cstdlib>
#include <thread>

#include "dual_path.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/custom/custom_context.h"

namespace fluid2phi::test {
namespace {

namespace platform = paddle::platform;

fluid::Tensor On(const phi::Place& place, const std::vector<int>& values) {
  fluid::Tensor tensor;
  fluid::TensorFromVector(values, &tensor);
  fluid::TensorCopySync(tensor, place, &tensor);
  return tensor;
}

// Copies happen only at a wait, unless a test says otherwise.
void InstallEmulatedDevice() {
  setenv("FLUID2PHI_EMULATED_LATENCY_MS", "3600000", 1);
  LoadDevicePlugin(EMULATED_DEVICE);
}

class PlaceTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    InstallEmulatedDevice();
    if (DeviceCount(place_) == 0) GTEST_SKIP() << "no GPU";
  }

  const phi::Place place_ = ParsePlace(GetParam());
  const fluid::Tensor& Pair() { return pair_ = On(place_, {41, 42}); }

 private:
  fluid::Tensor pair_;
};

std::string PlaceName(const testing::TestParamInfo<std::string>& each) {
  return each.param.substr(0, each.param.find(':'));
}

using AnyPlace = PlaceTest;
INSTANTIATE_TEST_SUITE_P(On, AnyPlace,
                         testing::Values("cpu", "gpu:0", "gpu_pinned", "npu:1",
                                         "mlu:2", "xpu:3"),
                         PlaceName);

TEST_P(AnyPlace, LegacyGetValueReadsIt) {
  const fluid::Tensor& pair = Pair();
  EXPECT_EQ(pair.place(), place_);
  EXPECT_EQ(fluid::GetValue<int>(&pair), 41);
  const phi::DenseTensor second = pair.Slice(1, 2);
  EXPECT_EQ(fluid::GetValue<int>(&second), 42);
  EXPECT_THAT([&] { fluid::GetValue<float>(&pair); }, FailsWith("holds int32"));
}

TEST_P(AnyPlace, BothReshapeToMatrixGiveAViewOfIt) {
  fluid::Tensor cube = On(place_, std::vector<int>(24));
  cube.Resize({2, 3, 4});
  for (const phi::DenseTensor& matrix :
       {phi::ReshapeToMatrix(cube, 2),
        phi::DenseTensor(fluid::ReshapeToMatrix(cube, 2))}) {
    EXPECT_EQ(matrix.dims(), phi::DDim({6, 4}));
    EXPECT_TRUE(matrix.IsSharedBufferWith(cube));
    EXPECT_EQ(phi::ReshapeToMatrix(matrix, 0).dims(), matrix.dims());
    EXPECT_EQ(fluid::ReshapeToMatrix(matrix, 0).dims(), matrix.dims());
  }
  EXPECT_THAT([&] { phi::ReshapeToMatrix(Pair(), 1); },
              FailsWith("at least two axes"));
  EXPECT_THAT([&] { fluid::ReshapeToMatrix(Pair(), 1); },
              FailsWith("at least two axes"));
}

using PhiPlace = PlaceTest;
INSTANTIATE_TEST_SUITE_P(On, PhiPlace,
                         testing::Values("cpu", "gpu:0", "gpu_pinned"),
                         PlaceName);

TEST_P(PhiPlace, BothFormsOfPhiGetValueReadIt) {
  EXPECT_EQ(phi::GetValue<int>(&Pair()), 41);
  EXPECT_EQ(phi::GetValue<int>(*phi::DeviceContextPool::Instance().Get(place_),
                               Pair()),
            41);
  const fluid::Tensor empty = On(place_, {});
  EXPECT_THAT([&] { phi::GetValue<int>(&empty); },
              FailsWith("with an element"));
  EXPECT_THAT([&] { fluid::GetValue<int>(&empty); },
              FailsWith("with an element"));
}

using Emulated = PlaceTest;
INSTANTIATE_TEST_SUITE_P(On, Emulated,
                         testing::Values("npu:1", "mlu:2", "xpu:3"), PlaceName);

TEST_P(Emulated, PhiGetValueSaysWhatToUse) {
  const auto refuses =
      FailsWith("is on " + GetParam() + ". Use paddle::framework::GetValue");
  EXPECT_THAT([&] { phi::GetValue<int>(&Pair()); }, refuses);
  EXPECT_THAT([&] { phi::GetValue<int>(phi::CPUContext(), Pair()); }, refuses);
}

TEST_P(Emulated, AMissingTransferFaults) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const volatile int* data = Pair().data<int>();
  EXPECT_DEATH(static_cast<void>(*data), "");
}

TEST_P(Emulated, AMissingWaitShowsAndOnlyItsOwnStreamHelps) {
  fluid::Tensor on_host = On(phi::CPUPlace(), {41, 42});
  fluid::TensorCopy(Pair(), platform::CPUPlace(), &on_host);
  auto& pool = platform::DeviceContextPool::Instance();
  pool.Get(KindOf(place_))->Wait();
  EXPECT_NE(on_host.data<int>()[0], 41);
  pool.Get(place_)->Wait();
  EXPECT_THAT(Values<int>(on_host), ElementsAre(41, 42));
}

TEST_P(Emulated, ACopyAlsoEndsByItself) {
  const fluid::Tensor& pair = Pair();
  fluid::Tensor on_host = On(phi::CPUPlace(), {0, 0});
  setenv("FLUID2PHI_EMULATED_LATENCY_MS", "1", 1);
  fluid::TensorCopy(pair, platform::CPUPlace(), &on_host);
  const volatile int* arriving = on_host.data<int>();
  for (int tries = 0; *arriving != 41 && tries < 60'000; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_EQ(*arriving + 0, 41);
  DeviceOf(place_)->Wait(place_.device);
}

TEST_P(Emulated, QueuedCopiesKeepTheirMemory) {
  std::weak_ptr<phi::Allocation> target;
  {
    fluid::Tensor on_host;
    fluid::TensorCopy(On(place_, {1}), platform::CPUPlace(), &on_host);
    target = on_host.Holder();
  }
  EXPECT_FALSE(target.expired());
  DeviceOf(place_)->Wait(place_.device);
  EXPECT_TRUE(target.expired());
}

TEST_P(Emulated, EachNumberHasItsOwnMemoryAndStream) {
  const phi::Place first = KindOf(place_);
  int value = 0;
  EXPECT_THAT(
      [&] {
        CopyBytes(phi::CPUPlace(), &value, first, Pair().data(), sizeof(value),
                  true);
      },
      FailsWith("not memory of this device"));
  fluid::Tensor moved;
  fluid::TensorCopy(Pair(), first, &moved);
  EXPECT_EQ(fluid::GetValue<int>(&moved), 41);
  EXPECT_NE(phi::CustomContext(first).stream(),
            phi::CustomContext(place_).stream());
}

TEST(Places, NpuAndMluAreDifferentKinds) {
  const platform::Place mlu = platform::MLUPlace(1);
  EXPECT_TRUE(platform::is_mlu_place(mlu));
  EXPECT_FALSE(platform::is_npu_place(mlu));
  EXPECT_FALSE(platform::places_are_same_class(mlu, platform::NPUPlace(1)));
  EXPECT_EQ(mlu, phi::CustomPlace("mlu", 1));
  EXPECT_EQ(platform::NPUPlace(2).DebugString(), "npu:2");
  EXPECT_THAT([&] { BOOST_GET_CONST(platform::NPUPlace, mlu); },
              FailsWith("another kind"));
}

TEST(Plugins, OneOfAnotherVersionIsRefused) {
  EXPECT_THAT([] { LoadDevicePlugin(FUTURE_DEVICE); },
              FailsWith("plug-in version 2"));
  EXPECT_EQ(DeviceCount(phi::CustomPlace("future")), 0);
}

namespace with_its_own {
template <typename T>
T GetValue(const fluid::Tensor* /*x*/) {
  return -1;
}
int Read(const fluid::LoDTensor& x) { return GetValue<int>(&x); }
}  // namespace with_its_own

namespace a_port_with_its_own {
template <typename T>
T GetValue(const phi::DenseTensor* /*x*/) {
  return -2;
}
int Read(const phi::DenseTensor& x) { return GetValue<int>(&x); }
}  // namespace a_port_with_its_own

TEST(GetValue, AnUnqualifiedCallFindsTheFilesOwnOrElseFluids) {
  InstallEmulatedDevice();
  const fluid::LoDTensor tensor(On(platform::NPUPlace(), {7}));
  EXPECT_EQ(with_its_own::Read(tensor), -1);
  EXPECT_EQ(a_port_with_its_own::Read(tensor), -2);
  using fluid::GetValue;
  EXPECT_EQ(GetValue<int>(&tensor), 7);
}

using FromADevice = DualPath;
INSTANTIATE_DUAL_PATH(FromADevice);

TEST_P(FromADevice, InputsAndTensorAttributesArrive) {
  InstallEmulatedDevice();
  Tensor("x")->ShareDataWith(On(platform::MLUPlace(1), {1, 2}));
  Tensor("factor")->ShareDataWith(On(platform::XPUPlace(2), {3}));
  Run("scale", {{"X", {"x"}}, {"ScaleTensor", {"factor"}}});
  Expect<int>("out", {2}, {3, 6});
}

}  // namespace
}  // namespace fluid2phi::test
