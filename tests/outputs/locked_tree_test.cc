#include "tree/locked_tree.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "sandbox.h"
#include "tree/disk.h"
#include "tree/undo.h"

namespace fluid2phi::test {
namespace {

using Writing = Sandbox;
using Locking = Sandbox;
using TwoUsers = Sandbox;

fs::path RootOf(const std::vector<std::string>& paths) {
  return LockedTree(paths, LockedTree::Access::kRead).root();
}

TEST_F(Writing, TheRootIsTheDeepestCommonFolder) {
  Put("tree/ab/x.cc", "");
  Put("tree/a/y.cc", "");
  fs::create_directory_symlink("tree/a", "link");
  EXPECT_EQ(RootOf({"tree/ab/x.cc"}), fs::absolute("tree/ab"));
  EXPECT_EQ(RootOf({"tree/a/", "tree/ab/x.cc"}), fs::absolute("tree"));
  EXPECT_EQ(RootOf({"link", "tree/a/y.cc"}), fs::absolute("tree/a"));
  EXPECT_THAT(Printed([] { RootOf({"absent"}); }),
              HasSubstr("CannotRun: cannot find absent"));
}

TEST_F(Writing, ReadingOrChangingNothingLeavesNoFile) {
  Put("tree/a.cc", "a");
  RootOf({"tree"});
  WriteTree("tree", {});
  WriteTree("tree", {Change("tree/a.cc", "a")});
  EXPECT_FALSE(fs::exists("tree/.fluid2phi"));
  EXPECT_THROW(LockedTree({"tree"}, LockedTree::Access::kRead)
                   .Write({Change("tree/a.cc", "b")}, ""),
               CannotRun);
}

TEST_F(Writing, AnyBytesWorkInPathsAndFiles) {
  const std::string name = "tree/算子 \xD6\xD0\n\"" + std::string(240, 'x');
  const std::string bytes("\xEF\xBB\xBF\r\n\0\xFF\nend\n", 12);
  Put(name, bytes);
  WriteTree("tree", {Change(name, bytes + bytes)});
  EXPECT_EQ(ReadFile(name), bytes + bytes);
  EXPECT_EQ(ReadFile("tree/.fluid2phi/undo/.gitignore"), "*\n");
  Printed([] { Undo({}); });
  EXPECT_EQ(ReadFile(name), bytes);
}

TEST_F(Writing, ModesOwnersAndLinksSurvive) {
  for (const char* name : {"tree/a.sh", "tree/gone.sh"}) {
    Put(name, "old");
    chmod(name, 0750);
    if (geteuid() == 0) {
      ASSERT_EQ(chown(name, 12345, 23456), 0);
    }
  }
  const Permissions original = *PermissionsOf("tree/a.sh");
  const auto has_original = [&](const char* name) {
    const Permissions now = *PermissionsOf(name);
    return now.mode == original.mode && now.owner == original.owner &&
           now.group == original.group;
  };
  Put("tree/hard.h", "old");
  fs::create_hard_link("tree/hard.h", "tree/twin.h");
  fs::create_symlink("a.sh", "tree/soft.sh");

  WriteTree("tree", {Change("tree/soft.sh", "new"), Change("tree/a.sh", "new"),
                     Change("tree/hard.h", "new"), Change("tree/twin.h", "new"),
                     Change("tree/gone.sh", std::nullopt)});
  EXPECT_TRUE(fs::is_symlink("tree/soft.sh"));
  EXPECT_EQ(ReadFile("tree/a.sh"), "new");
  EXPECT_EQ(ReadFile("tree/twin.h"), "new");
  EXPECT_TRUE(has_original("tree/a.sh"));
  EXPECT_EQ(PermissionsOf("tree/.fluid2phi/undo/1.done")->mode, 0600);

  Printed([] { Undo({}); });
  EXPECT_EQ(ReadFile("tree/twin.h"), "old");
  EXPECT_TRUE(fs::equivalent("tree/hard.h", "tree/twin.h"));
  EXPECT_TRUE(has_original("tree/a.sh"));
  EXPECT_TRUE(has_original("tree/gone.sh"));
}

TEST_F(TwoUsers, AnotherUsersFileKeepsItsOwner) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can act as two users";
  Put("shared.cc", "old");
  chmod("shared.cc", 0666);
  chmod(".", 0777);
  chmod(top().c_str(), 0755);
  ASSERT_EQ(seteuid(12345), 0);
  EXPECT_EQ(Printed([] { WriteTree(".", {Change("shared.cc", "new")}); }), "");
  ASSERT_EQ(seteuid(0), 0);
  EXPECT_EQ(ReadFile("shared.cc"), "new");
  EXPECT_EQ(PermissionsOf("shared.cc")->owner, 0);

  // In a folder like /tmp, their journal is not ours to follow.
  chmod(".", 01777);
  EXPECT_THROW(Undo({}), CannotRun);
}

TEST_F(Writing, EveryConflictIsNamedAndNothingIsWritten) {
  for (const char* name : {"tree/fine", "tree/edited", "tree/deleted",
                           "tree/locked", "tree/one", "outside"}) {
    Put(name, "old");
  }
  fs::create_hard_link("tree/one", "tree/two");
  fs::create_symlink("../outside", "tree/exit");
  std::vector<FileChange> changes = {Change("tree/two", "other")};
  for (const char* name :
       {"fine", "edited", "deleted", "locked", "one", "taken", "exit"}) {
    changes.push_back(Change(fs::path("tree") / name, "new"));
  }
  Put("tree/edited", "mine");
  Put("tree/taken", "mine");
  fs::remove("tree/deleted");
  chmod("tree/locked", 0444);
  const Snapshot before = TakeSnapshot(".");
  EXPECT_THAT(
      Printed([&] { WriteTree("tree", changes); }),
      AllOf(HasSubstr("CannotRun: nothing was written"),
            HasSubstr("edited has changed"), HasSubstr("deleted has changed"),
            HasSubstr("taken has changed"), HasSubstr("locked is read-only"),
            HasSubstr("two are one file"), HasSubstr("exit is outside"),
            Not(HasSubstr("fine"))));
  EXPECT_EQ(TakeSnapshot("."), before);
}

TEST_F(Writing, NoJournalIsWrittenThroughASymlink) {
  Put("tree/a.cc", "old");
  fs::create_directory("outside");
  fs::create_directory_symlink("../outside", "tree/.fluid2phi");
  EXPECT_THROW(WriteTree("tree", {Change("tree/a.cc", "new")}), CannotRun);
  EXPECT_EQ(ReadFile("tree/a.cc"), "old");
  EXPECT_TRUE(fs::is_empty("outside"));
}

TEST_F(Locking, ARunWaitsForOneInTheSameOrANestedFolder) {
  for (const auto& [first, second] : {std::pair("tree", "tree"),
                                      {"tree", "tree/sub"},
                                      {"tree/sub", "tree"}}) {
    Put("tree/sub/a.cc", "old");
    Put("said", "");
    std::optional<LockedTree> holder(std::in_place,
                                     std::vector<std::string>{first},
                                     LockedTree::Access::kWrite);
    const pid_t reader = fork();
    if (reader == 0) {
      holder.reset();
      if (std::freopen("said", "w", stderr) == nullptr) _exit(2);
      const LockedTree tree({second}, LockedTree::Access::kRead);
      _exit(ReadFile("tree/sub/a.cc") == "new" ? 0 : 1);
    }
    while (ReadFile("said").empty()) {
      ASSERT_EQ(waitpid(reader, nullptr, WNOHANG), 0) << "it did not wait";
      std::this_thread::yield();
    }
    holder->Write({Change("tree/sub/a.cc", "new")}, "rewrite");
    holder.reset();
    int status = -1;
    waitpid(reader, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_THAT(ReadFile("said"), HasSubstr("waiting for another run in"));
  }
}

TEST_F(Locking, FoldersSideBySideDoNotMeetAndProgramsInheritNoLock) {
  Put("tree/a/x", "");
  Put("tree/b/x", "");
  const LockedTree held({"tree/a"}, LockedTree::Access::kWrite);
  EXPECT_EQ(Printed([] { RootOf({"tree/b"}); }), "");
  EXPECT_THAT(Shell("ls -l /proc/self/fd/"), Not(HasSubstr("tree")));
}

}  // namespace
}  // namespace fluid2phi::test
