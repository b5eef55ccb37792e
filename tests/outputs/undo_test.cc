#include "tree/undo.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sandbox.h"

namespace fluid2phi::test {
namespace {

using Undoing = Sandbox;

// As version 0.1.0 wrote it. Users have such files: never change this text.
constexpr char kStoredJournal[] = R"(fluid2phi-journal 1
time 1700000000000000000
description 7:rewrite
folder 3:phi
file 4:a.cc
mode 420
owner 1000
group 1000
before 4:old

after 4:new

file 8:phi/b.cc
after 4:made
end
)";

std::string Undone(const std::vector<std::string>& paths = {}) {
  return Printed([&] { llvm::errs() << absl::StrCat("status ", Undo(paths)); });
}

void PutStoredWrite(const std::string& journal) {
  Put("tree/a.cc", "new\n");
  Put("tree/phi/b.cc", "made");
  Put("tree/.fluid2phi/undo/1.done", journal);
}

TEST_F(Undoing, WritesFormAStack) {
  Put("tree/a.cc", "0");
  const Snapshot original = TakeSnapshot(".");
  WriteTree("tree", {Change("tree/x/y/new.cc", "")});
  for (int i = 1; i <= 11; ++i)
    WriteTree("tree", {Change("tree/a.cc", std::to_string(i))});
  for (int i = 10; i >= 0; --i) {
    EXPECT_THAT(Undone(),
                AllOf(HasSubstr("restored a.cc"), HasSubstr("status 0")));
    EXPECT_EQ(ReadFile("tree/a.cc"), std::to_string(i));
  }
  EXPECT_THAT(Undone(), HasSubstr("removed  x/y/new.cc"));
  EXPECT_EQ(TakeSnapshot("."), original);
  EXPECT_EQ(Undone(), "CannotRun: there is nothing to undo here");
}

TEST_F(Undoing, LaterEditsAreNamedAndNothingChanges) {
  for (const char* name : {"tree/fine", "tree/edited", "tree/gone"})
    Put(name, "old");
  WriteTree("tree", {Change("tree/fine", "new"), Change("tree/edited", "new"),
                     Change("tree/gone", std::nullopt)});
  Put("tree/edited", "mine");
  Put("tree/gone", "mine");
  const Snapshot before = TakeSnapshot(".");
  EXPECT_THAT(Undone(), AllOf(HasSubstr("edited has changed"),
                              HasSubstr("gone has changed"),
                              Not(HasSubstr("fine")), HasSubstr("status 1")));
  EXPECT_EQ(TakeSnapshot("."), before);
}

TEST_F(Undoing, ANewFolderStaysIfTheUserPutAFileInIt) {
  WriteTree(".", {Change("phi/made.cc", "")});
  Put("phi/mine.cc", "mine");
  Undone();
  EXPECT_EQ(TakeSnapshot("."),
            (Snapshot{{"phi", "folder"}, {"phi/mine.cc", "mine"}}));
}

TEST_F(Undoing, TheLastWriteIsFoundAboveAndBelow) {
  Put("tree/sub/deep/a.cc", "0");
  WriteTree("tree/sub/deep", {Change("tree/sub/deep/a.cc", "1")});
  WriteTree("tree", {Change("tree/sub/deep/a.cc", "2")});
  WriteTree("tree/sub", {Change("tree/sub/deep/a.cc", "3")});
  fs::rename("tree", "moved");
  fs::current_path("moved/sub");
  for (const char* earlier : {"2", "1", "0"}) {
    Undone();
    EXPECT_EQ(ReadFile("deep/a.cc"), earlier);
  }
}

TEST_F(Undoing, PathsChooseTheWrite) {
  Put("tree/a/x", "old");
  Put("tree/b/x", "old");
  WriteTree("tree", {Change("tree/a/x", "new")});
  WriteTree("tree", {Change("tree/b/x", "new")});
  Undone({"tree/a"});
  EXPECT_EQ(ReadFile("tree/a/x"), "old");
  EXPECT_EQ(ReadFile("tree/b/x"), "new");
  EXPECT_THAT(Undone({"tree/a"}), HasSubstr("nothing to undo in tree/a"));
}

TEST_F(Undoing, AWriteElsewhereIsFoundFromWhereItWasMade) {
  fs::create_directory("../other");
  for (const std::string tree : {"../far", ".hidden/tree"}) {
    Put(tree + "/a.cc", "old");
    WriteTree(tree, {Change(tree + "/a.cc", "new")});
    fs::current_path("../other");
    EXPECT_THAT(Undone(), HasSubstr("nothing to undo"));
    fs::current_path("../work");
    Undone();
    EXPECT_EQ(ReadFile(tree + "/a.cc"), "old");
    EXPECT_TRUE(fs::is_empty(top() / "state/fluid2phi/undo"));
  }
}

TEST_F(Undoing, AnUnusableStateFolderIsNoError) {
  Put(top() / "state", "a file");
  Put("../far/a.cc", "old");
  WriteTree("../far", {Change("../far/a.cc", "new")});
  EXPECT_THAT(Undone({"../far"}), HasSubstr("status 0"));
}

TEST_F(Undoing, AStoredJournalStillWorks) {
  PutStoredWrite(kStoredJournal);
  EXPECT_THAT(Undone(), HasSubstr("undid `rewrite`"));
  EXPECT_EQ(TakeSnapshot("tree"), (Snapshot{{"a.cc", "old\n"}}));
}

TEST_F(Undoing, ANewerOrDamagedJournalIsRefused) {
  const std::string stored = kStoredJournal;
  PutStoredWrite(absl::StrReplaceAll(stored, {{"journal 1", "journal 2"}}));
  EXPECT_THAT(Undone(), HasSubstr("format 2 needs a newer fluid2phi"));
  for (size_t size = 0; size < stored.size(); ++size) {
    PutStoredWrite(stored.substr(0, size));
    EXPECT_THAT(Undone(), HasSubstr("it is damaged")) << size;
  }
  EXPECT_EQ(ReadFile("tree/a.cc"), "new\n");
}

TEST_F(Undoing, AJournalCannotReachOutsideItsRoot) {
  Put("outside/a.cc", "new\n");
  const auto undo_naming = [](const std::string& path) {
    PutStoredWrite(absl::StrReplaceAll(
        kStoredJournal, {{"4:a.cc", absl::StrCat(path.size(), ":", path)}}));
    return Undone();
  };
  EXPECT_THAT(undo_naming("../outside/a.cc"), HasSubstr("may not name"));
  EXPECT_THAT(undo_naming(fs::absolute("outside/a.cc")),
              HasSubstr("may not name"));
  EXPECT_THAT(undo_naming(".git/config"), HasSubstr("may not name"));
  fs::create_directory_symlink("../outside", "tree/exit");
  EXPECT_THAT(undo_naming("exit/a.cc"), HasSubstr("status 1"));
  fs::rename("tree/.fluid2phi/undo/1.done", "tree/.fluid2phi/undo/1.writing");
  EXPECT_THAT(Undone(), HasSubstr("rolled back"));
  EXPECT_EQ(TakeSnapshot("outside"), (Snapshot{{"a.cc", "new\n"}}));
}

}  // namespace
}  // namespace fluid2phi::test
