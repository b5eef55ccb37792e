#include "base/progress.h"

#include "sandbox.h"

namespace fluid2phi::test {
namespace {

using std::chrono::seconds;

TEST(Progress, TheEstimateComesOnceTheStageHasRunAWhile) {
  EXPECT_EQ(ProgressText("parse", 5, 100, seconds(9)), "parse [5/100]");
  EXPECT_EQ(ProgressText("parse", 50, 100, seconds(12)),
            "parse [50/100] about 15 s left");
  EXPECT_EQ(ProgressText("build", 100, 800, seconds(120)),
            "build [100/800] about 14 min left");
  EXPECT_EQ(ProgressText("build", 10, 800, seconds(100)),
            "build [10/800] about 2 h 12 min left");
  EXPECT_EQ(ProgressText("build", 800, 800, seconds(100)), "build [800/800]");
}

TEST(Progress, ALogGetsAboutTwentyLinesAndTheLast) {
  const std::string log = Printed([] {
    Progress progress("check");
    for (int i = 0; i < 1000; ++i) progress.Advance(1000, "op");
    progress.MoveTo(3, 1000, "earlier");
  });
  EXPECT_EQ(llvm::count(log, '\n'), 20);
  EXPECT_THAT(log, testing::EndsWith("check [1000/1000] op\n"));
}

}  // namespace
}  // namespace fluid2phi::test
