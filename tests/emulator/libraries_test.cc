#include <cublas_v2.h>
#include <numeric>

#include <cub/cub.cuh>
#include <unsupported/Eigen/CXX11/Tensor>

#include "gpu_fixture.h"

namespace fluid2phi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

__global__ void Collectives(int* out) {
  using Pair = cub::KeyValuePair<int, int>;
  __shared__ cub::BlockReduce<int, 70>::TempStorage for_sum;
  __shared__ cub::BlockReduce<Pair, 70>::TempStorage for_pairs;
  __shared__ cub::BlockScan<int, 70>::TempStorage for_scan;
  __shared__ cub::WarpReduce<int, 8>::TempStorage for_warp;
  const int own = threadIdx.x;
  const int sum = cub::BlockReduce<int, 70>(for_sum).Sum(own, 50);
  const Pair best = cub::BlockReduce<Pair, 70>(for_pairs).Reduce(
      {own, own % 40}, cub::ArgMax());
  const int of_eight =
      cub::WarpReduce<int, 8>(for_warp).Sum(own, own < 64 ? 8 : 6);
  int before = 0;
  int total = 0;
  cub::BlockScan<int, 70>(for_scan).ExclusiveSum(own, before, total);
  if (own == 0) {
    out[0] = sum;
    out[1] = best.key;
  } else if (own == 40) {
    out[2] = of_eight;
    out[3] = before;
    out[4] = total;
  }
}

TEST_P(EachSchedule, CubReducesAndScansABlock) {
  const OnGpu out(std::vector<int>(5));
  Start(Collectives, {1, 70}, out.data());
  EXPECT_THAT(out.Read(), ElementsAre(1225, 39, 348, 780, 2415));
  Start(Collectives, {1, 64}, out.data());
  EXPECT_THAT(emulator::TakeFault(), HasSubstr("traps"));
}

// Sums up in tiles of 80 numbers, and carries the total from one to the next.
__global__ void RunningSums(int* numbers, int count, bool is_exclusive) {
  int carried = 100;
  const auto carry = [&carried](int total) {
    return std::exchange(carried, carried + total);
  };
  for (int first = 0; first < count; first += 80) {
    int items[2];
    cub::BlockLoad<int, 40, 2>().Load(numbers + first, items, count - first, 0);
    cub::BlockScan<int, 40> scan;
    is_exclusive ? scan.ExclusiveScan(items, items, cub::Sum(), carry)
                 : scan.InclusiveScan(items, items, cub::Sum(), carry);
    cub::BlockStore<int, 40, 2>().Store(numbers + first, items, count - first);
  }
}

TEST_P(EachSchedule, CubScansTileAfterTile) {
  std::vector<int> given(171);
  std::iota(given.begin(), given.end(), 1);
  std::vector<int> before(given.size());
  std::vector<int> through(given.size());
  std::exclusive_scan(given.begin(), given.end(), before.begin(), 100);
  std::inclusive_scan(given.begin(), given.end(), through.begin(), std::plus(),
                      100);
  for (const bool is_exclusive : {false, true}) {
    const OnGpu numbers(given);
    Start(RunningSums, {1, 40}, numbers.data(), 171, is_exclusive);
    EXPECT_EQ(numbers.Read(), is_exclusive ? before : through);
  }
}

// Calls it once for the size of its scratch memory, and once to work.
template <typename Algorithm>
void WithScratch(Algorithm algorithm) {
  size_t bytes = 0;
  ASSERT_EQ(algorithm(nullptr, bytes), cudaSuccess);
  const OnGpu scratch((std::vector<char>(bytes)));
  ASSERT_EQ(algorithm(scratch.data(), bytes), cudaSuccess);
}

TEST_F(EmulatedGpu, CubSortsStablyAndBySegment) {
  const OnGpu<float> keys({0.0, -1, 2, -0.0, -3, 2});
  const OnGpu<int> positions({0, 1, 2, 3, 4, 5});
  const OnGpu sorted(std::vector<float>(6));
  const OnGpu order(std::vector<int>(6));
  WithScratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.data(),
                                           sorted.data(), positions.data(),
                                           order.data(), 6);
  });
  EXPECT_THAT(order.Read(), ElementsAre(4, 1, 0, 3, 2, 5));
  const auto thrice = [](int segment) { return 3 * segment; };
  using Count = cub::CountingInputIterator<int>;
  const cub::TransformInputIterator<int, decltype(thrice), Count> starts(
      Count(0), thrice);
  WithScratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceSegmentedRadixSort::SortPairsDescending(
        scratch, bytes, keys.data(), sorted.data(), positions.data(),
        order.data(), 6, 2, starts, starts + 1);
  });
  EXPECT_THAT(sorted.Read(), ElementsAre(2, 0, -1, 2, 0, -3));
}

TEST_F(EmulatedGpu, CubScansAndSumsDeviceMemoryOnly) {
  const OnGpu<int> values({1, 2, 3});
  int* const data = values.data();
  WithScratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, data, data, 3);
  });
  EXPECT_THAT(values.Read(), ElementsAre(1, 3, 6));
  WithScratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, data, data, 3);
  });
  WithScratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, data + 1, data, 2);
  });
  EXPECT_THAT(values.Read(), ElementsAre(5, 1, 4));
  int on_host = 0;
  WithScratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, data, &on_host, 3);
  });
  EXPECT_THAT(emulator::TakeFault(),
              HasSubstr("CUB is given memory of the host"));
}

TEST_F(EmulatedGpu, CublasWorksByColumnAndChecksItsArguments) {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);
  const OnGpu<float> a({1, 2, 3, 4, 5, 6});
  const OnGpu<float> out({1, 1, 1, 1});
  const float one = 1;
  const float two = 2;
  const auto multiply = [&](int inner, int leading) {
    return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, inner, &one,
                       a.data(), leading, a.data(), 2, &two, out.data(), 2);
  };
  multiply(3, 2);
  EXPECT_THAT(out.Read(), ElementsAre(37, 46, 46, 58));
  cublasScopy(handle, 3, a.data(), 2, out.data(), 1);
  cublasSscal(handle, 2, &two, out.data(), 1);
  cublasSaxpy(handle, 2, &two, a.data(), 1, out.data(), 2);
  cublasSgemv(handle, CUBLAS_OP_T, 2, 1, &one, a.data(), 2, a.data() + 2, 1,
              &one, out.data() + 3, 1);
  EXPECT_THAT(out.Read(), ElementsAre(4, 6, 9, 69));
  EXPECT_EQ(multiply(3, 1), CUBLAS_STATUS_INVALID_VALUE);
  multiply(4, 2);
  EXPECT_THAT(emulator::TakeFault(), HasSubstr("cuBLAS is given 32 bytes"));
  cublasDestroy(handle);
}

TEST_F(EmulatedGpu, CublasSumsHalvesAsFloats) {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);
  // As halves, 2048 + 1 is 2048.
  const OnGpu<half> row({2048, 1, 1});
  const OnGpu<half> ones({1, 1, 1, 1, 0, 0});
  const OnGpu<half> out({4, 7, 2});
  const float one = 1;
  cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 2, 3, &one, row.data(),
               CUDA_R_16F, 1, ones.data(), CUDA_R_16F, 3, &one, out.data(),
               CUDA_R_16F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
  const half minus = -1;
  const half zero = 0;
  cublasHgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &minus, row.data(), 1,
              ones.data(), 1, &zero, row.data() + 1, 1);
  const std::vector<half> sums = out.Read();
  EXPECT_THAT(std::vector<float>(sums.begin(), sums.end()),
              ElementsAre(2054, 7, 2050));
  EXPECT_EQ(__half2float(row.Read()[1]), -2048);
  cublasDestroy(handle);
}

__constant__ int factors[2];
__global__ void ScaleByConstant(int* value) { *value *= factors[1]; }

TEST_F(EmulatedGpu, ACopyToASymbolFollowsEarlierLaunches) {
  const OnGpu<int> value({1});
  for (const int factor : {2, 5}) {
    cudaMemcpyToSymbol(factors, &factor, sizeof(int), sizeof(int));
    Start(ScaleByConstant, {1, 1}, value.data());
  }
  EXPECT_THAT(value.Read(), ElementsAre(10));
  EXPECT_EQ(cudaMemcpyToSymbol(factors, factors, sizeof(factors), 1),
            cudaErrorInvalidValue);
}

TEST_F(EmulatedGpu, EigenFollowsTheWorkOfItsStream) {
  cudaStream_t stream = nullptr;
  const Eigen::GpuStreamDevice queue(&stream, 0);
  const Eigen::GpuDevice device(&queue);
  const OnGpu<float> values({1, 2, 3});
  Eigen::TensorMap<Eigen::Tensor<float, 1>> map(values.data(), 3);
  cudaMemsetAsync(values.data(), 0, sizeof(float), stream);
  map.device(device) = map.reverse(Eigen::array<bool, 1>{true}).eval() + 1.0F;
  EXPECT_THAT(values.Read(), ElementsAre(4, 3, 1));
}

TEST(Halves, ConvertAsTheCompilersOwn) {
  using emulator::SameBits;
  const auto bits_of = [](double number) {
    return SameBits<uint16_t>(static_cast<_Float16>(number));
  };
  for (uint32_t bits = 0; bits <= UINT16_MAX; ++bits) {
    const double exact = SameBits<_Float16>(static_cast<uint16_t>(bits));
    const half number = __ushort_as_half(bits);
    if (std::isnan(exact)) {
      ASSERT_TRUE(__hisnan(number) && __hisnan(half(exact)));
      continue;
    }
    ASSERT_EQ(SameBits<uint64_t>(double{__half2float(number)}),
              SameBits<uint64_t>(exact));
    const double tie = (exact + static_cast<double>(SameBits<_Float16>(
                                    static_cast<uint16_t>(bits + 1)))) /
                       2;
    for (const double near :
         {exact, exact * 1.0003, tie, std::nextafter(tie, 0),
          std::nextafter(tie, 2 * tie)}) {
      if (std::isnan(near)) continue;
      ASSERT_EQ(__half_as_ushort(near), bits_of(near)) << near;
    }
  }
}

}  // namespace
}  // namespace fluid2phi::test
