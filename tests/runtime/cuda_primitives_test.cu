// Compiling this checks fluid's CUDA headers against the real toolkit.
#include <gtest/gtest.h>

#include <vector>

#include "paddle/fluid/framework/tensor_util.h"
#include "paddle/fluid/platform/cuda_device_function.h"
#include "paddle/fluid/platform/cuda_primitives.h"
#include "paddle/fluid/platform/dynload/cublas.h"
#include "paddle/fluid/platform/gpu_info.h"
#include "paddle/fluid/platform/gpu_launch_config.h"
#if __has_include(<cusolverDn.h>)
#include "paddle/fluid/platform/dynload/cusolver.h"
#endif

namespace fluid2phi::test {
namespace {

namespace fluid = paddle::framework;
namespace platform = paddle::platform;

// Not a whole number of warps.
constexpr int kThreads = 40;

template <typename T>
__global__ void CountThreads(T* counts) {
  platform::CudaAtomicAdd(&counts[0], T(1));
  const T sum = platform::reduceSum(T(1), threadIdx.x, kThreads);
  if (threadIdx.x == 0) counts[1] = sum;
}

template <typename T>
__global__ void FindExtremes(T* extremes) {
  const T mine = static_cast<T>(threadIdx.x);
  const T neighbours = platform::CudaShuffleXorSync(FULL_WARP_MASK, mine, 1);
  platform::CudaAtomicMax(&extremes[0], neighbours);
  platform::CudaAtomicMin(&extremes[1],
                          platform::CudaShuffleSync(FULL_WARP_MASK, mine, 3));
}

class CudaPrimitives : public testing::Test {
 protected:
  void SetUp() override {
    if (platform::GetCUDADeviceCount() == 0) GTEST_SKIP() << "no GPU";
  }

  template <typename T>
  static std::vector<T> Launch(void (*kernel)(T*), int threads,
                               std::vector<T> values) {
    const platform::CUDADeviceContext gpu(platform::CUDAPlace(0));
    fluid::Tensor tensor;
    fluid::TensorFromVector(values, gpu, &tensor);
    kernel<<<1, threads, 0, gpu.stream()>>>(tensor.data<T>());
    fluid::TensorToVector(tensor, gpu, &values);
    return values;
  }

  template <typename T>
  static void ExpectCounts() {
    EXPECT_EQ(Launch(CountThreads<T>, kThreads, {T(0), T(0)}),
              std::vector<T>(2, T(kThreads)));
  }
};

TEST_F(CudaPrimitives, SumEveryKindOfElement) {
  ExpectCounts<int64_t>();
  ExpectCounts<platform::float16>();
  ExpectCounts<platform::complex<double>>();
}

TEST_F(CudaPrimitives, FindExtremes) {
  EXPECT_EQ(Launch(FindExtremes<double>, 32, {0.0, 9.0}),
            (std::vector{31.0, 3.0}));
}

TEST(CudaStatus, EnforceTakesZeroForSuccess) {
  EXPECT_NO_THROW(PADDLE_ENFORCE(cudaSuccess, "failed"));
  EXPECT_NO_THROW(PADDLE_ENFORCE(CUBLAS_STATUS_SUCCESS, "failed"));
  EXPECT_THROW(PADDLE_ENFORCE(cudaErrorInvalidValue, "failed"),
               platform::EnforceNotMet);
  EXPECT_THROW(PADDLE_ENFORCE(0, "failed"), platform::EnforceNotMet);
}

TEST_F(CudaPrimitives, ContextHasACublasHandle) {
  const platform::CUDADeviceContext gpu(platform::CUDAPlace(0));
  std::vector<float> values{1, 2};
  fluid::Tensor tensor;
  fluid::TensorFromVector(values, gpu, &tensor);
  gpu.CublasCall([&](cublasHandle_t handle) {
    const float factor = 3;
    PADDLE_ENFORCE_CUDA_SUCCESS(platform::dynload::cublasSscal(
        handle, 2, &factor, tensor.data<float>(), 1));
  });
  fluid::TensorToVector(tensor, gpu, &values);
  EXPECT_EQ(values, (std::vector<float>{3, 6}));
}

}  // namespace
}  // namespace fluid2phi::test
