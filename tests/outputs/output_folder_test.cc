// Real kills at every step of `port -o`.
#include "port/output_folder.h"

#include "sandbox.h"
#include "traced_run.h"

namespace fluid2phi::test {
namespace {

class KilledPort : public Sandbox {
 protected:
  static void Port(const Files& files) {
    const fs::path folder = fs::current_path() / "out";
    CheckOutputFolder(folder, {});
    Manifest manifest{"out_port"};
    manifest.settings.dialect = Dialect::k2_2;
    WritePort(folder, files, manifest);
  }
  // With files that sort before and behind the manifest.
  static void First() {
    Port({{"a.cc", "int a;"},
          {"kernels/gone.cc", "int b;"},
          {"same.h", "int c;"}});
  }
  static void Second() {
    Port({{"a.cc", "int d;"},
          {"kernels/new.cc", "int e;"},
          {"same.h", "int c;"}});
  }

  static Snapshot After(void (*port)()) {
    fs::remove_all("out");
    port();
    return TakeSnapshot("out");
  }
};

TEST_F(KilledPort, AFirstRunCanBeRunAgain) {
  const Snapshot whole = After(First);
  int step = 1;
  for (; fs::remove_all("out"), TracedRun(First).Advance(step); ++step) {
    SCOPED_TRACE(step);
    EXPECT_EQ(Printed(First), "");
    EXPECT_EQ(TakeSnapshot("out"), whole);
  }
  EXPECT_GT(step, 20);
}

TEST_F(KilledPort, ALaterRunIsNotTakenForAHandEditNorVerifiedHalfDone) {
  const Snapshot first = After(First);
  const Snapshot second = After(Second);
  int mixed = 0;
  for (int step = 1; After(First), TracedRun(Second).Advance(step); ++step) {
    SCOPED_TRACE(step);
    if (const Snapshot now = TakeSnapshot("out");
        now != first && now != second) {
      ++mixed;
      EXPECT_THAT(Printed([] { RequireFinishedPort("out"); }),
                  HasSubstr("was interrupted"));
    }
    EXPECT_EQ(Printed(Second), "");
    EXPECT_EQ(TakeSnapshot("out"), second);
  }
  EXPECT_GT(mixed, 2);
}

TEST_F(KilledPort, TheNextRunMayBeKilledTooAndWriteOtherFiles) {
  const Snapshot whole = After(First);
  const auto kill_halfway = [] {
    fs::remove_all("out");
    TracedRun run(First);
    while (!fs::exists("out/kernels/gone.cc")) ASSERT_TRUE(run.Advance());
  };
  for (int step = 1; kill_halfway(), TracedRun(Second).Advance(step); ++step) {
    SCOPED_TRACE(step);
    EXPECT_EQ(Printed(First), "");
    EXPECT_EQ(TakeSnapshot("out"), whole);
  }
}

TEST_F(KilledPort, WhatTheUserChangedSinceIsStillKept) {
  {
    TracedRun run(First);
    while (!fs::exists("out/a.cc")) ASSERT_TRUE(run.Advance());
  }
  Put("out/a.cc", "int mine;");
  EXPECT_THAT(Printed(First), HasSubstr("holds a hand edit in a.cc"));
  EXPECT_EQ(ReadFile("out/a.cc"), "int mine;");
}

}  // namespace
}  // namespace fluid2phi::test
