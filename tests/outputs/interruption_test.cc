// Real kills and write errors, at every step of a write, an undo and a
// recovery.
#include "sandbox.h"
#include "traced_run.h"
#include "tree/undo.h"

namespace fluid2phi::test {
namespace {

class Interruption : public Sandbox {
 protected:
  Interruption() {
    Reset();
    Write();
    new_tree_ = TakeSnapshot("tree");
    Reset();
    old_tree_ = TakeSnapshot("tree");
  }

  static void Reset() {
    fs::remove_all("tree");
    Put("tree/a.cc", "old a\n");
    Put("tree/sub/gone.cc", "old gone\n");
    Put("tree/sub/linked.cc", "the old text, which is the longer one\n");
    fs::create_hard_link("tree/sub/linked.cc", "tree/twin.cc");
  }

  static void Write() {
    WriteTree("tree", {Change("tree/a.cc", "new a\n"),
                       Change("tree/sub/gone.cc", std::nullopt),
                       Change("tree/sub/linked.cc", "new text\n"),
                       Change("tree/phi/cpu/made.cc", "new made\n")});
  }

  static std::string NextRun(const std::string& path = "tree") {
    return Printed([&] { LockedTree({path}, LockedTree::Access::kRead); });
  }

  // Leaves a.cc new, and gone.cc still there.
  static void KillHalfway() {
    TracedRun run(Write);
    while (ReadFile("tree/a.cc") != "new a\n") ASSERT_TRUE(run.Advance());
  }

  bool IsWhole() const {
    const Snapshot tree = TakeSnapshot("tree");
    return tree == old_tree_ || tree == new_tree_;
  }

  Snapshot old_tree_, new_tree_;
};

TEST_F(Interruption, AKilledWriteIsRolledBack) {
  int broken = 0;
  for (int step = 1; Reset(), TracedRun(Write).Advance(step); ++step) {
    SCOPED_TRACE(step);
    const bool was_whole = IsWhole();
    const std::string said = NextRun();
    if (!was_whole) {
      ++broken;
      EXPECT_THAT(said, HasSubstr("rolled back the interrupted `rewrite`"));
    }
    if (fs::exists("tree/.fluid2phi/undo/1.done")) {
      EXPECT_EQ(TakeSnapshot("tree"), new_tree_);
      Printed([] { Undo({}); });
    }
    EXPECT_EQ(TakeSnapshot("tree"), old_tree_);
    EXPECT_THAT(said, Not(HasSubstr("warning")));
    EXPECT_EQ(fs::hard_link_count("tree/twin.cc"), 2);
    EXPECT_EQ(NextRun(), "");
  }
  EXPECT_GT(broken, 10);
}

TEST_F(Interruption, AKilledUndoIsRolledBack) {
  int broken = 0;
  for (int step = 1;
       Reset(), Write(), TracedRun([] { Undo({}); }).Advance(step); ++step) {
    SCOPED_TRACE(step);
    const bool was_whole = IsWhole();
    const std::string said = NextRun();
    if (!was_whole) {
      ++broken;
      EXPECT_THAT(said, HasSubstr("rolled back the interrupted undo"));
      EXPECT_EQ(TakeSnapshot("tree"), new_tree_);
    }
    Printed([] { Undo({}); });
    EXPECT_EQ(TakeSnapshot("tree"), old_tree_);
  }
  EXPECT_GT(broken, 10);
}

TEST_F(Interruption, AKilledRecoveryIsTakenUpAgain) {
  int step = 1;
  for (; Reset(), KillHalfway(), TracedRun([] {
                                   LockedTree({"tree"},
                                              LockedTree::Access::kRead);
                                 }).Advance(step);
       ++step) {
    NextRun();
    EXPECT_EQ(TakeSnapshot("tree"), old_tree_) << step;
  }
  EXPECT_GT(step, 10);
}

TEST_F(Interruption, TheDiskMayFillAtAnyStep) {
  int failures = 0;
  for (int step = 1;; ++step) {
    SCOPED_TRACE(step);
    Reset();
    TracedRun run(Write);
    if (!run.Advance(step)) break;
    run.FillDisk(0);
    const bool succeeded = run.Finish();
    failures += succeeded ? 0 : 1;
    EXPECT_EQ(TakeSnapshot("tree"), succeeded ? new_tree_ : old_tree_);
    EXPECT_EQ(fs::exists("tree/.fluid2phi"), succeeded);
  }
  EXPECT_GT(failures, 10);
}

TEST_F(Interruption, AnUndoOnAFullDiskCanBeRepeated) {
  int failures = 0;
  for (int step = 1;; ++step) {
    Reset();
    Write();
    TracedRun run([] { Undo({}); });
    if (!run.Advance(step)) break;
    // Room for the short files, but only for a part of the linked one.
    run.FillDisk(12);
    if (!run.Finish()) {
      ++failures;
      EXPECT_THAT(Printed([] { Undo({}); }), HasSubstr("undid")) << step;
    }
    EXPECT_EQ(TakeSnapshot("tree"), old_tree_) << step;
  }
  EXPECT_GT(failures, 5);
}

TEST_F(Interruption, RecoverySparesLaterEdits) {
  KillHalfway();
  Put("tree/a.cc", "new a\nmine\n");
  Put("tree/sub/linked.cc", "new text\nand a line of mine\n");
  EXPECT_THAT(NextRun(), AllOf(HasSubstr("a.cc was edited meanwhile"),
                               HasSubstr("linked.cc was edited meanwhile")));
  old_tree_["a.cc"] = "new a\nmine\n";
  old_tree_["sub/linked.cc"] = old_tree_["twin.cc"] =
      "new text\nand a line of mine\n";
  EXPECT_EQ(TakeSnapshot("tree"), old_tree_);
  EXPECT_EQ(ReadFile("tree/.fluid2phi/undo/1.kept/a.cc"), "old a\n");
}

TEST_F(Interruption, AnEditDuringTheWriteStopsIt) {
  TracedRun run(Write);
  while (ReadFile("tree/a.cc") != "new a\n") ASSERT_TRUE(run.Advance());
  Put("tree/sub/gone.cc", "mine\n");
  EXPECT_FALSE(run.Finish());
  old_tree_["sub/gone.cc"] = "mine\n";
  EXPECT_EQ(TakeSnapshot("tree"), old_tree_);
}

TEST_F(Interruption, ARunAboveOrBelowRecoversToo) {
  for (const char* path : {".", "tree/sub", "tree/sub/linked.cc"}) {
    KillHalfway();
    EXPECT_THAT(NextRun(path), HasSubstr("rolled back")) << path;
    EXPECT_EQ(TakeSnapshot("tree"), old_tree_) << path;
  }
}

TEST_F(Interruption, UndoAfterAKillTakesBackOnlyTheKilledWrite) {
  WriteTree("tree", {Change("tree/earlier.cc", "kept\n")});
  KillHalfway();
  EXPECT_THAT(Printed([] { EXPECT_EQ(Undo({}), 0); }),
              HasSubstr("rolled back"));
  old_tree_["earlier.cc"] = "kept\n";
  EXPECT_EQ(TakeSnapshot("tree"), old_tree_);
}

}  // namespace
}  // namespace fluid2phi::test
