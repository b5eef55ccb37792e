#include "absl/strings/str_replace.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::HasSubstr;

class BadInput : public testing::Test {
 protected:
  void SetUp() override {
    work_.Copy(kSourceDir / "examples/row_peak_op.cc", "ops/row_peak_op.cc");
  }

  void ExpectCannotRun(const std::vector<std::string>& arguments,
                       const std::string& message) {
    const Result result = work_.Run(arguments);
    EXPECT_EQ(result.status, 2) << result.output;
    EXPECT_THAT(result.output, HasSubstr(message));
    EXPECT_FALSE(fs::exists(work_ / "out"));
  }

  Workspace work_;
};

TEST_F(BadInput, MissingPath) {
  ExpectCannotRun({"port", "ops", "gone", "-o", "out"},
                  "gone: no such file or folder");
}

TEST_F(BadInput, FolderWithNoOperator) {
  WriteFile(work_ / "plain/main.cc", "int main() {}\n");
  ExpectCannotRun({"port", "plain", "-o", "out"},
                  "no operator was found in plain");
}

TEST_F(BadInput, UnknownOperator) {
  ExpectCannotRun({"port", "ops", "-o", "out", "--op", "row_valley"},
                  "--op row_valley: no operator of that name");
}

TEST_F(BadInput, BadFlags) {
  ExpectCannotRun({"port", "ops"}, "-o DIR");
  ExpectCannotRun({"port", "ops", "-o", "out", "--fast"},
                  "unknown option '--fast'");
  ExpectCannotRun({"port", "ops", "-o", "out", "-j", "0"},
                  "-j takes a whole number");
  ExpectCannotRun({"port", "ops", "-o", "out", "--name", "class"},
                  "cannot be a namespace");
  ExpectCannotRun({"verify", "ops"}, "ops is not a port");
}

TEST_F(BadInput, OutputFolderWithOtherFiles) {
  WriteFile(work_ / "mine/CMakeLists.txt", "precious");
  ExpectCannotRun({"port", "ops", "-o", "mine"},
                  "holds other files, such as CMakeLists.txt");
  EXPECT_EQ(
      work_.Snapshot("mine"),
      (std::map<std::string, std::string>{{"CMakeLists.txt", "precious"}}));
  ExpectCannotRun({"port", "ops", "-o", "ops"}, "holds other files");
  ExpectCannotRun({"port", "ops", "-o", "mine/CMakeLists.txt"}, "is a file");
}

TEST_F(BadInput, DamagedOrNewerManifest) {
  WriteFile(work_ / "port/fluid2phi.json", R"({"version": 1, "name": 3})");
  ExpectCannotRun({"verify", "port"}, "fluid2phi.json is damaged");
  WriteFile(work_ / "port/fluid2phi.json", R"({"version": 99})");
  ExpectCannotRun({"verify", "port"}, "needs a newer fluid2phi");
}

TEST_F(BadInput, AFileThatDoesNotParseCostsThatFileAlone) {
  WriteFile(work_ / "ops/broken_op.cc",
            "int a = 1;\nint b = ;\nREGISTER_OPERATOR(broken, Op);\n"
            "OWN_MACRO(hidden);\nREGISTER_OP_CPU_KERNEL(hidden, Kernel);\n");
  Result result = work_.Run({"port", "ops/broken_op.cc", "-o", "out"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output,
              HasSubstr("ops/broken_op.cc:2:9: error: ops/broken_op.cc does "
                        "not parse: expected expression"));
  EXPECT_FALSE(fs::exists(work_ / "out"));

  result = work_.Run({"port", "ops", "-o", "out"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.statuses,
            (std::map<std::string, std::string>{{"broken", "refused"},
                                                {"hidden", "refused"},
                                                {"row_peak", "ported"}}));
  const Result unknown = work_.Run({"verify", "out", "--op", "broken"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.output, HasSubstr("has no operator of that name"));
}

TEST(SavedFiles, WithCrlfABomGbkCommentsAndOddPathsPortLikeCleanOnes) {
  const Workspace work;
  const std::string gbk_comment = "// \xd7\xee\xb4\xf3\xd6\xb5\n";
  const std::string clean =
      absl::StrReplaceAll(ReadFile(kSourceDir / "examples/row_peak_op.cc"),
                          {{"    const int64_t width",
                            "    " + gbk_comment + "    const int64_t width"}});
  WriteFile(work / "clean/row_peak_op.cc", clean);
  const std::string odd = "my 算子 (v2); $x #1";
  std::string saved =
      "\xEF\xBB\xBF" + absl::StrReplaceAll(clean, {{"\n", "\r\n"}});
  WriteFile(work / odd / "row peak 算子.cc", saved.substr(0, saved.size() - 2));

  ASSERT_EQ(work.Run({"port", "clean", "-o", "plain", "--name", "mine"}).status,
            0);
  const Result result =
      work.Run({"port", odd, "-o", "结果 dir", "--name", "mine", "--verify"});
  EXPECT_EQ(result.status, 0) << result.output;
  auto expected = work.Snapshot("plain");
  auto actual = work.Snapshot("结果 dir");
  expected.erase("fluid2phi.json");
  actual.erase("fluid2phi.json");
  EXPECT_EQ(actual, expected);
  EXPECT_THAT(actual["kernels/cpu/row_peak_kernel.cc"], HasSubstr(gbk_comment));
}

TEST(SavedFiles, CopiedOutOfTheirTreeFindTheirHeadersAndMoveWithTheirPort) {
  const Workspace work;
  work.Copy(kSourceDir / "examples/soft_clip_op.h",
            "project/src/soft_clip_op.h");
  WriteFile(
      work / "project/src/soft_clip_op.cc",
      absl::StrReplaceAll(ReadFile(kSourceDir / "examples/soft_clip_op.cc"),
                          {{"\"soft_clip_op.h\"",
                            "\"paddle/fluid/operators/soft_clip_op.h\""}}));
  ASSERT_EQ(work.Run({"port", "project", "-o", "project/port"}).status, 0);
  // Again, with fewer operators: the earlier port is no input, and what it
  // alone had goes.
  ASSERT_EQ(work.Run({"port", "project", "-o", "project/port", "--op",
                      "soft_clip_grad"})
                .status,
            0);
  EXPECT_FALSE(
      fs::exists(work / "project/port/kernels/cpu/soft_clip_kernel.cc"));

  fs::rename(work / "project", work / "moved");
  const Result result = work.Run({"verify", "moved/port"});
  EXPECT_EQ(
      result.statuses,
      (std::map<std::string, std::string>{{"soft_clip_grad", "verified"}}))
      << result.output;
  fs::remove(work / "moved/src/soft_clip_op.cc");
  EXPECT_THAT(work.Run({"verify", "moved/port"}).output,
              HasSubstr("soft_clip_op.cc is gone"));
}

}  // namespace
}  // namespace fluid2phi::test
