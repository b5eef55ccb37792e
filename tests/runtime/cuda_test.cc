#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "support.h"

namespace fluid2phi::test {
namespace {

TEST(Cuda, HoldsATensorAndGivesItBack) {
  if (DeviceCount(phi::AllocationType::GPU) == 0) GTEST_SKIP() << "no GPU";
  const auto& dev_ctx = dynamic_cast<const phi::GPUContext&>(
      *phi::DeviceContextPool::Instance().Get(phi::GPUPlace(0)));
  EXPECT_NE(dev_ctx.stream(), nullptr);
  EXPECT_GT(dev_ctx.GetMaxPhysicalThreadCount(), 0);
  phi::DenseTensor tensor;
  phi::TensorFromVector<int>({1, 2, 3}, dev_ctx, &tensor);
  EXPECT_EQ(tensor.place(), phi::GPUPlace(0));
  EXPECT_THAT(Values<int>(tensor), testing::ElementsAre(1, 2, 3));
}

}  // namespace
}  // namespace fluid2phi::test
