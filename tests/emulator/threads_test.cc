#include <cuda_fp16.h>

#include <set>

#include "gpu_fixture.h"

namespace fluid2phi::test {
namespace {

using testing::Each;
using testing::ElementsAre;

INSTANTIATE_TEST_SUITE_P(Seeds, EachSchedule, testing::Values(0, 1, 2));

__global__ void CountVisits(int* visits) {
  const int block =
      (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread =
      (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  // Each thread has its own copy of a parameter.
  visits += block * 30 + thread;
  ++*visits;
}

TEST_P(EachSchedule, EachThreadOfEachBlockRunsOnce) {
  const OnGpu visits(std::vector<int>(24 * 30));
  ASSERT_EQ(Start(CountVisits, {dim3(2, 3, 4), dim3(5, 3, 2)}, visits.data()),
            cudaSuccess);
  EXPECT_THAT(visits.Read(), Each(1));
}

__global__ void Reverse(int* values, unsigned count) {
  extern __shared__ int copy[];
  if (threadIdx.x >= count) return;
  copy[threadIdx.x] = values[threadIdx.x];
  const int odd = __syncthreads_count(values[threadIdx.x] % 2);
  values[threadIdx.x] = copy[count - 1 - threadIdx.x] * odd;
}

TEST_P(EachSchedule, ABarrierWaitsForTheThreadsThatHaveNotReturned) {
  const OnGpu<int> values({1, 2, 3});
  Start(Reverse, {1, 64, 3 * sizeof(int)}, values.data(), 3);
  EXPECT_THAT(values.Read(), ElementsAre(6, 4, 2));
}

__global__ void Exchange(double* out) {
  const double own = threadIdx.x;
  const double results[] = {
      __shfl_sync(~0U, own, 9, 8),
      __shfl_up_sync(~0U, own, 3, 8),
      __shfl_down_sync(~0U, own, 3, 8),
      __shfl_xor_sync(~0U, own, 8, 8),
      static_cast<double>(__ballot_sync(~0U, threadIdx.x % 32 < 3)),
      static_cast<double>(__all_sync(~0U, threadIdx.x < 40))};
  if (threadIdx.x != 6 && threadIdx.x != 42) return;
  for (int i = 0; i < 6; ++i) out[threadIdx.x / 32 * 6 + i] = results[i];
}

TEST_P(EachSchedule, ShufflesKeepToTheirSegments) {
  const OnGpu out(std::vector<double>(12));
  Start(Exchange, {1, 48}, out.data());
  EXPECT_THAT(out.Read(), ElementsAre(1, 3, 6, 6, 7, 1, 41, 42, 45, 34, 7, 0));
}

__global__ void ShuffleInABranch(int* out) {
  if (threadIdx.x < 2)
    out[threadIdx.x] = __shfl_xor_sync(~0U, threadIdx.x + 5, 1);
  __syncthreads();
}

TEST_P(EachSchedule, AShuffleGoesOnWithoutLanesThatWaitElsewhere) {
  const OnGpu<int> out({0, 0});
  Start(ShuffleInABranch, {1, 32}, out.data());
  EXPECT_THAT(out.Read(), ElementsAre(6, 5));
}

__global__ void CountUnderALock(int* state, __half* sum) {
  while (atomicCAS(&state[0], 0, 1) != 0) {
  }
  state[1] = state[1] + 1;
  atomicMax(&state[2], static_cast<int>(threadIdx.x));
  atomicExch(&state[0], 0);
  atomicAdd(sum, __half(0.5));
}

TEST_P(EachSchedule, AtomicsLoseNothingAndASpinLockEnds) {
  const OnGpu<int> state({0, 0, 0});
  const OnGpu<__half> sum({1000});
  Start(CountUnderALock, {3, 40}, state.data(), sum.data());
  EXPECT_THAT(state.Read(), ElementsAre(0, 120, 39));
  // From 1024 on, a half has no room for the half.
  EXPECT_EQ(__half2float(sum.Read()[0]), 1024);
}

// The first thread may begin the next round before the others have read.
__global__ void BroadcastWithoutASecondBarrier(int* out) {
  __shared__ int chosen;
  int sum = 0;
  for (int round = 1; round <= 3; ++round) {
    if (threadIdx.x == 0) chosen = round * out[1];
    __syncthreads();
    sum += chosen;
  }
  atomicAdd(out, sum);
}

__global__ void SumWithinAWarp(int* out) {
  __shared__ volatile int sums[64];
  sums[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  for (int step = 32; step > 0; step /= 2)
    sums[threadIdx.x] = sums[threadIdx.x] + sums[threadIdx.x + step];
  if (threadIdx.x == 0) *out = sums[0];
}

__global__ void NameTheLastBlock(int* out) { *out = blockIdx.x; }

int ResultOf(void (*kernel)(int*), int blocks, uint64_t seed) {
  emulator::SetSchedule({seed});
  const OnGpu<int> out({0, 1});
  Start(kernel, {blocks, 64}, out.data());
  return out.Read()[0];
}

TEST_F(EmulatedGpu, RacesThatHardwareHidesAreHiddenInStep) {
  EXPECT_EQ(ResultOf(BroadcastWithoutASecondBarrier, 1, 0), 6 * 64);
  EXPECT_EQ(ResultOf(SumWithinAWarp, 1, 0), 64);
}

TEST_F(EmulatedGpu, ASeedShowsARaceAndRepeatsIt) {
  for (const auto& [kernel, blocks] :
       {std::pair(&BroadcastWithoutASecondBarrier, 1),
        {&SumWithinAWarp, 1},
        {&NameTheLastBlock, 9}}) {
    std::set<int> results;
    for (uint64_t seed = 1; seed <= 5; ++seed) {
      results.insert(ResultOf(kernel, blocks, seed));
      EXPECT_EQ(ResultOf(kernel, blocks, seed), ResultOf(kernel, blocks, seed));
    }
    EXPECT_GT(results.size(), 1);
  }
}

}  // namespace
}  // namespace fluid2phi::test
