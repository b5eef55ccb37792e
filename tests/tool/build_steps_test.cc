#include "verify/build_steps.h"

#include <gmock/gmock.h>

namespace fluid2phi {
namespace {

TEST(BuildSteps, AFolderWithABlankSharesNoCachedDependencies) {
  EXPECT_THAT(NinjaCommand("/my/port", 1, {}),
              testing::Contains("CCACHE_BASEDIR=/my/port"));
  EXPECT_THAT(NinjaCommand("/my port", 1, {}),
              testing::Contains("CCACHE_BASEDIR="));
}

}  // namespace
}  // namespace fluid2phi
