// What `verified` says of helpers, of hand edits, and of originals that overrun
// an array.
#include "llvm/Support/Regex.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;

class Helpers : public testing::TestWithParam<const char*> {
 protected:
  static const Workspace& Work() {
    static const Workspace work;
    return work;
  }

  static const Result& AsPorted() {
    static const Result result = [] {
      Work().Copy(kSourceDir / "tests/data/helpers", "src");
      return Work().Run({"port", "src", "-o", "out", "--verify"});
    }();
    return result;
  }

  // Each `3 /*Name*/` is then wrong if the variable `Name` is set, so that one
  // build serves all faults.
  static const Result& AsEdited() {
    static const Result result = [] {
      AsPorted();
      const llvm::Regex marked(R"(([35]) /\*([A-Za-z]+)\*/)");
      const llvm::Regex rare("kRareFactor = 7");
      for (auto [path, text] : Work().Snapshot("out/kernels")) {
        while (marked.match(text))
          text = marked.sub(
              R"((\1 + int(std::min<size_t>(size_t(std::getenv("\2")), 1))))",
              text);
        WriteFile(Work() / ("out/kernels/" + path),
                  "// Edited.\n#include <algorithm>\n#include <cstdlib>\n" +
                      rare.sub("kRareFactor = 8", text));
      }
      return Work().Run({"verify", "out"});
    }();
    return result;
  }

  static const llvm::json::Object& Lines(const Result& result,
                                         const std::string& op,
                                         const char* kind = "lines") {
    const llvm::json::Object* lines = result.Backend(op, "cpu").getObject(kind);
    if (lines == nullptr) throw std::out_of_range(result.output);
    return *lines;
  }
};

TEST_F(Helpers, AHelperThatNeverRanCountsAgainstItsOperator) {
  EXPECT_EQ(AsPorted().statuses.at("sealed"), "ported");
  EXPECT_THAT(AsPorted().output,
              ContainsRegex("sealed: .*80% of the lines of Compute and its "
                            "helpers.*far_helpers.cc:19-28"));
}

TEST_F(Helpers, ErrorPathsAndTheCodeOfOtherOperatorsDoNot) {
  EXPECT_EQ(AsPorted().statuses.at("running_sum"), "verified");
  // Compute has one line, CopyOfX four, and this half of Scan six.
  EXPECT_EQ(Lines(AsPorted(), "running_sum").getInteger("reached"), 11);
  EXPECT_EQ(Lines(AsPorted(), "running_sum").getInteger("total"), 11);
}

TEST_F(Helpers, NorDoesAnArmThatOnlyAnotherOperatorsNamePicks) {
  EXPECT_EQ(AsPorted().statuses.at("once"), "verified");
  // Of the three arms that it never took, only the last counts.
  EXPECT_EQ(Lines(AsPorted(), "once").getArray("missed")->size(), 1);
}

TEST_F(Helpers, LinesAreCountedInCodeThatCallsIntrinsics) {
  const Result result =
      Work().Run({"port", kSourceDir / "tests/data/intrinsics", "-o", "gram",
                  "--verify", "--cases", "50"});
  ASSERT_EQ(result.statuses.at("gram"), "verified") << result.output;
  EXPECT_EQ(Lines(result, "gram").getNumber("share"), 1);
}

TEST_F(Helpers, AnEditThatNoCaseReachesKeepsOnlyItsOperatorUnverified) {
  EXPECT_EQ(AsPorted().statuses.at("difference"), "verified");
  EXPECT_EQ(AsEdited().statuses.at("difference"), "ported");
  EXPECT_THAT(
      AsEdited().output,
      ContainsRegex(
          "difference: .*edited by hand .missed difference_kernel.cc:"));
  EXPECT_EQ(AsEdited().statuses.at("running_sum"), "verified");
}

TEST_F(Helpers, EditsThatTheCasesReachAreVerified) {
  EXPECT_EQ(AsEdited().statuses.at("maze"), "verified") << AsEdited().output;
  EXPECT_EQ(Lines(AsEdited(), "maze", "edited_lines").getInteger("reached"),
            13);
}

TEST_P(Helpers, AFaultInABranchIsAMismatch) {
  AsEdited();
  const Result result = Work().Run({"verify", "out", "--op", "maze"},
                                   std::string(GetParam()) + "=1");
  EXPECT_EQ(result.statuses.at("maze"), "mismatch") << result.output;
}

INSTANTIATE_TEST_SUITE_P(Helpers, Helpers,
                         testing::Values("Functor", "Lambda", "Truncated",
                                         "Tiles", "Image", "Huge", "Remainder",
                                         "Prefix", "Phrase", "Range",
                                         "TwoAttributes", "List", "Switch"),
                         [](const auto& fault) { return fault.param; });

TEST_F(Helpers, AnOverrunIsTheOriginalsFaultEvenIfItDoesNoHarm) {
  EXPECT_EQ(AsPorted().statuses.at("overrun"), "verified");
  EXPECT_THAT(AsPorted().diagnostics.at("overrun"), Contains("out-of-bounds"));
}

// The edit stands for another neighbour of each kind of array.
TEST_F(Helpers, APortIsNotBlamedWhereTheOriginalOverrunsAnArray) {
  AsEdited();
  const Result result =
      Work().Run({"verify", "out", "--op", "overrun"}, "Stray=1");
  ASSERT_EQ(result.statuses.at("overrun"), "verified") << result.output;
  EXPECT_EQ(Lines(result, "overrun").getNumber("share"), 1);
  const llvm::json::Object& fault = *result.Backend("overrun", "cpu")
                                         .getArray("original_faults")
                                         ->front()
                                         .getAsObject();
  EXPECT_THAT(
      Work()
          .Run({"verify", "out", "--replay", fault.getString("case")->str()})
          .output,
      HasSubstr("indexes outside an array"));
}

}  // namespace
}  // namespace fluid2phi::test
