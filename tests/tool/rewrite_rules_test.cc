// What `rewrite` makes of each kind of use. The expected result stands beside
// each line of tests/data/rewrite and tests/data/get_value.
#include "absl/strings/str_split.h"
#include "llvm/ADT/StringExtras.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Without the remarks, on one line, and with single spaces.
std::string CodeOf(llvm::StringRef text) {
  std::vector<std::string> words;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    llvm::append_range(
        words, std::vector<std::string>(absl::StrSplit(
                   line.split("  //").first.str(), ' ', absl::SkipEmpty())));
  }
  return llvm::join(words, " ");
}

std::vector<std::string> DiagnosticsAt(const Result& result,
                                       const fs::path& file, int64_t line) {
  std::vector<std::string> ids;
  for (const llvm::json::Value& value :
       *result.report.getAsObject()->getArray("diagnostics")) {
    const llvm::json::Object& each = *value.getAsObject();
    if (each.getString("file") == file.string() &&
        each.getInteger("line") == line)
      ids.push_back(each.getString("id")->str());
  }
  return ids;
}

// Returns how many remarks it checked.
int ExpectRemarksHold(const fs::path& original, const fs::path& rewritten,
                      const Result& result) {
  const std::string before = ReadFile(original);
  const std::string after = ReadFile(rewritten);
  int checked = 0;
  int64_t number = 0;
  for (const llvm::StringRef line : llvm::split(before, '\n')) {
    SCOPED_TRACE(original.filename().string() + ":" + std::to_string(++number));
    llvm::StringRef remark = line.rsplit("  // ").second;
    if (remark.consume_front("becomes: ")) {
      EXPECT_THAT(CodeOf(after), HasSubstr(remark.str()));
    } else if (remark.consume_front("stays: ")) {
      EXPECT_THAT(DiagnosticsAt(result, rewritten, number),
                  testing::Contains(remark.str()));
    } else if (remark == "same") {
      EXPECT_THAT(after, HasSubstr(line.str()));
    } else if (remark == "goes") {
      EXPECT_THAT(after, Not(HasSubstr(line.rsplit("  // ").first.str())));
    } else {
      continue;
    }
    ++checked;
  }
  return checked;
}

class RewriteRules : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    work_->Copy(kSourceDir / "tests/data/rewrite", "tree");
    fs::create_directory_symlink("tree", *work_ / "second path");
    preview_ = work_->Shell(kCommand + " rewrite tree >preview.diff");
    work_->Copy(*work_ / "tree", "patched/tree");
    result_ = work_->Run({"rewrite", "tree", "second path", "--write"});
  }
  static void TearDownTestSuite() { work_.reset(); }

  static void ExpectFile(const std::string& name) {
    EXPECT_GT(ExpectRemarksHold(kSourceDir / "tests/data/rewrite" / name,
                                *work_ / "tree" / name, result_),
              2)
        << result_.output;
  }

  static inline std::unique_ptr<Workspace> work_;
  static inline Result preview_;
  static inline Result result_;
};

TEST_F(RewriteRules, NamesAreFoundByDeclaration) { ExpectFile("names.cc"); }
TEST_F(RewriteRules, CallsAreReshaped) { ExpectFile("reshaping.cc"); }
TEST_F(RewriteRules, AChangeOfMeaningIsMadeUpForOrRefused) {
  ExpectFile("meaning.cc");
}
TEST_F(RewriteRules, AMacroChangesOnlyIfThatSuitsEveryExpansion) {
  ExpectFile("macros.cc");
}
TEST_F(RewriteRules, AHeaderReachedInManyWaysIsEditedOnce) {
  ExpectFile("shared.h");
}

TEST_F(RewriteRules, RefusalsShowInTheExitStatus) {
  EXPECT_EQ(result_.status, 1);
}

TEST_F(RewriteRules, WithoutWriteItPrintsADiffThatGivesTheSame) {
  EXPECT_EQ(preview_.status, 1);
  EXPECT_NE(work_->Snapshot("patched/tree"), work_->Snapshot("tree"));
  ASSERT_EQ(work_->Shell("patch -d patched -p1 <preview.diff").status, 0);
  EXPECT_EQ(work_->Snapshot("patched/tree"), work_->Snapshot("tree"));
}

TEST_F(RewriteRules, ASecondRunChangesNothing) {
  const Result second = work_->Run({"rewrite", "tree", "--check"});
  EXPECT_EQ(second.status, 0) << second.output;
}

TEST_F(RewriteRules, GccCompilesTheResult) {
  const Result result = work_->Shell(
      "cat tree/macros.cc tree/reshaping.cc tree/meaning.cc >tree/.all.cc && "
      "c++ -std=c++17 -fsyntax-only -Wall -Werror " +
      RuntimeIncludeFlags() +
      " tree/.all.cc; status=$?; rm tree/.all.cc; exit $status");
  EXPECT_EQ(result.status, 0) << result.output;
}

TEST_F(RewriteRules, GetValueChangesWhereOnlyCpuAndGpuKernelsReachIt) {
  const Workspace work;
  work.Copy(kSourceDir / "tests/data/get_value", "tree");
  const Result result = work.Run({"rewrite", "tree", "--write"});
  EXPECT_EQ(
      ExpectRemarksHold(kSourceDir / "tests/data/get_value/get_value_op.cc",
                        work / "tree/get_value_op.cc", result),
      7);
  EXPECT_THAT(result.output,
              HasSubstr("reached from the NPU kernel "
                        "paddle::operators::DeviceKernel::Compute"));

  work.Run({"rewrite", "tree", "--write", "--devices", "cpu,gpu"});
  EXPECT_THAT(work.Read("tree/get_value_op.cc"),
              Not(HasSubstr("framework::GetValue")));
}

}  // namespace
}  // namespace fluid2phi::test
