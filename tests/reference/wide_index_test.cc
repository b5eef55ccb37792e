#include <gtest/gtest.h>

#include "gpu/launch.h"

namespace fluid2phi::kernels {
namespace {

TEST(WideIndex, TheGpuFindsElementsPastTwoToThe32) {
  constexpr int64_t kRows = 70'000;
  constexpr int64_t kColumns = 70'001;
  View part{nullptr, phi::DataType::FLOAT32};
  part.Append(kRows, (kColumns + 5) * 4);
  part.Append(kColumns, 4);
  const Walk walk = MakeWalk(part);
  ASSERT_GT(walk.count, UINT32_MAX);
  EXPECT_EQ(Locate(walk, walk.count - 1).offsets[0],
            ((kRows - 1) * (kColumns + 5) + kColumns - 1) * 4);
}

}  // namespace
}  // namespace fluid2phi::kernels
