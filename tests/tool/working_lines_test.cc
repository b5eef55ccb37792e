#include "verify/working_lines.h"

#include <gmock/gmock.h>

namespace fluid2phi {
namespace {

using testing::ElementsAre;

TEST(WorkingLines, LeaveOutChecksLogsAndWhatLeadsToAThrow) {
  const SourceText text(R"(void Compute(const Context& ctx = {}) const {
    int n = Count(ctx);
    PADDLE_ENFORCE_GT(n, 0,
                      Describe(n));
    VLOG(3) << "n is "
            << n;
    if (n > 9) {
      auto why = Describe(n);
      PADDLE_THROW(why);
    } else {
      Work(n);
    }
    if (n == 4) PADDLE_THROW("four");
    Finish();
  }
  void Other() { Work(1); })");
  EXPECT_THAT(WorkingLines(text, 1), ElementsAre(2, 7, 11, 13, 14));
}

TEST(WorkingLines, KeepWorkThatCanEndBeforeTheThrow) {
  const SourceText text(R"(void Compute() {
    switch (rank) {
      case 1: Work<1>(); break;
      default:
        PADDLE_THROW("rank");
    }
    if (sparse) {
      if (empty) {
        return Nothing();
      }
      throw Unsupported();
    }
  })");
  EXPECT_THAT(WorkingLines(text, 1), ElementsAre(2, 3, 7, 8, 9));
}

TEST(WorkingLines, OfAFunctionFromAMacroAreTheMacrosLine) {
  EXPECT_THAT(
      WorkingLines(
          SourceText("\nDEFINE_KERNEL(Add, +)\nvoid Other() {\nWork();\n}"), 2),
      ElementsAre(2));
}

}  // namespace
}  // namespace fluid2phi
