// Mistakes of the host code around a launch, most of which hardware forgives.
#include "gpu_fixture.h"

namespace fluid2phi::test {
namespace {

using emulator::TakeFault;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kPoisoned = static_cast<int>(0xa5a5a5a5);

__global__ void __launch_bounds__(512) Double(int* values) {
  values[threadIdx.x] *= 2;
}

TEST_F(EmulatedGpu, ABadLaunchFailsAndRunsNothing) {
  const OnGpu<int> values({1});
  EXPECT_EQ(Start(Double, {0, 1}, values.data()),
            cudaErrorInvalidConfiguration);
  EXPECT_EQ(Start(Double, {dim3(1, 65536), 1}, values.data()),
            cudaErrorInvalidConfiguration);
  EXPECT_EQ(Start(Double, {1, dim3(33, 32)}, values.data()),
            cudaErrorInvalidConfiguration);
  EXPECT_EQ(Start(Double, {1, 513}, values.data()), cudaErrorInvalidValue);
  EXPECT_EQ(Start(Double, {1, 1, 49 << 10}, values.data()),
            cudaErrorInvalidValue);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_THAT(values.Read(), ElementsAre(1));
}

TEST_F(EmulatedGpu, AKernelTouchesOnlyLiveMemoryOfItsGpu) {
  const OnGpu<int> values({1, 2, 3});
  Start(Double, {1, 4}, values.data());
  EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
  EXPECT_EQ(cudaGetLastError(), cudaErrorIllegalAddress);
  EXPECT_EQ(TakeFault(),
            "in kernel Double, thread (3, 0, 0) of block (0, 0, 0) reads 4 "
            "bytes at offset 12 of a block of 12");

  std::vector<int> on_heap = {1};
  int on_stack = 1;
  for (int* on_host : {on_heap.data(), &on_stack}) {
    Start(Double, {1, 1}, on_host);
    EXPECT_THAT(TakeFault(), HasSubstr("memory of the host"));
  }
  Start(Double, {1, 1},
        reinterpret_cast<int*>(reinterpret_cast<char*>(values.data()) + 2));
  EXPECT_THAT(TakeFault(), HasSubstr("misaligned"));
  cudaSetDevice(1);
  Start(Double, {1, 1}, values.data());
  cudaSetDevice(0);
  EXPECT_THAT(TakeFault(), HasSubstr("another GPU"));
}

TEST_F(EmulatedGpu, AFreeFollowsOnlyTheWorkThatWasQueuedBeforeIt) {
  int* scratch = nullptr;
  cudaMalloc(&scratch, sizeof(int));
  cudaMemset(scratch, 0, sizeof(int));
  Start(Double, {1, 1}, scratch);
  cudaFreeAsync(scratch, nullptr);
  EXPECT_EQ(TakeFault(), "");
  Start(Double, {1, 1}, scratch);
  EXPECT_THAT(TakeFault(), HasSubstr("was freed"));
}

TEST_F(EmulatedGpu, TheHostCannotTouchItsMemory) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const OnGpu<int> values({1});
  EXPECT_DEATH(*static_cast<volatile int*>(values.data()) = 2, "");
}

__global__ void PeekAtShared(int* out, int index) {
  __shared__ int fixed[4];
  extern __shared__ int dynamic[];
  out[blockIdx.x] = index < 4 ? fixed[index] : dynamic[index - 4];
  fixed[0] = dynamic[0] = 0;
}

TEST_F(EmulatedGpu, FreshMemoryIsPoisoned) {
  int* fresh = nullptr;
  int value = 0;
  cudaMalloc(&fresh, sizeof(int));
  cudaMemcpy(&value, fresh, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(fresh);
  EXPECT_EQ(value, kPoisoned);
  for (const int index : {0, 4}) {
    const OnGpu<int> out({0, 0});
    Start(PeekAtShared, {2, 1, sizeof(int)}, out.data(), index);
    EXPECT_THAT(out.Read(), ElementsAre(kPoisoned, kPoisoned));
  }
}

TEST_F(EmulatedGpu, SharedMemoryEndsWhereTheLaunchSays) {
  const OnGpu<int> out({0});
  Start(PeekAtShared, {1, 1, sizeof(int)}, out.data(), 5);
  EXPECT_THAT(TakeFault(), HasSubstr("reads outside its shared memory"));
  Start(PeekAtShared, {1, 1, 48 << 10}, out.data(), 0);
  EXPECT_THAT(TakeFault(), HasSubstr("more shared memory"));
}

TEST_F(EmulatedGpu, ACopyMustNameItsDirectionAndFit) {
  const OnGpu<int> values({1});
  int on_host[2] = {};
  EXPECT_EQ(cudaMemcpy(on_host, values.data(), 4, cudaMemcpyHostToDevice),
            cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(on_host, values.data(), 8, cudaMemcpyDeviceToHost),
            cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(on_host, 0, 4), cudaErrorInvalidValue);
}

TEST_F(EmulatedGpu, ACopyArrivesAtTheWaitUnlessNothingIsDelayed) {
  const OnGpu<int> values({7});
  int on_host = 7;
  cudaMemcpyAsync(&on_host, values.data(), 4, cudaMemcpyDeviceToHost);
  EXPECT_EQ(on_host, kPoisoned);
  cudaStreamSynchronize(nullptr);
  EXPECT_EQ(on_host, 7);

  cudaMemcpyAsync(&on_host, values.data(), 4, cudaMemcpyDeviceToHost);
  on_host = 0;
  emulator::SetSchedule({0, /*delays_work=*/false});
  EXPECT_EQ(on_host, 0);
  cudaMemcpyAsync(&on_host, values.data(), 4, cudaMemcpyDeviceToHost);
  EXPECT_EQ(on_host, 7);
}

TEST_F(EmulatedGpu, OnlyTheDefaultStreamAndEventsOrderTwoStreams) {
  cudaStream_t own = nullptr;
  cudaStream_t other = nullptr;
  cudaEvent_t doubled = nullptr;
  cudaStreamCreate(&own);
  cudaStreamCreate(&other);
  cudaEventCreate(&doubled);
  const auto seen_from_own = [&](cudaStream_t launcher, bool waits) {
    const OnGpu<int> values({1});
    int seen = 0;
    Start(Double, {1, 1, 0, launcher}, values.data());
    cudaEventRecord(doubled, launcher);
    if (waits) cudaStreamWaitEvent(own, doubled);
    cudaMemcpyAsync(&seen, values.data(), 4, cudaMemcpyDeviceToHost, own);
    cudaDeviceSynchronize();
    return seen;
  };
  EXPECT_EQ(seen_from_own(own, false), 2);
  EXPECT_EQ(seen_from_own(nullptr, false), 2);
  EXPECT_EQ(seen_from_own(other, false), 1);
  EXPECT_EQ(seen_from_own(other, true), 2);
  cudaEventDestroy(doubled);
  cudaStreamDestroy(own);
  cudaStreamDestroy(other);
  EXPECT_EQ(cudaStreamSynchronize(other), cudaErrorInvalidResourceHandle);
}

}  // namespace
}  // namespace fluid2phi::test
