// A user's OpTest files as cases, and as a third witness.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

class OpTests : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    work_->Copy(kSourceDir / "tests/data/op_tests", "tests");
    work_->Run({"port", kSourceDir / "examples", "-o", "out", "--op",
                "soft_clip", "--op", "sequence_decay"});
  }
  static void TearDownTestSuite() { work_.reset(); }

  static Result Verify(const std::string& inputs,
                       const std::string& backend = "cpu") {
    return work_->Run({"verify", "out", "--cases", "20", "--backend", backend,
                       "--gpu", "emulated", "--inputs", inputs});
  }

  static const llvm::json::Object& TestsOf(const Result& result,
                                           const std::string& op,
                                           const std::string& backend = "cpu") {
    static const llvm::json::Object none{{"failed", llvm::json::Array()}};
    const llvm::json::Object* tests =
        result.Backend(op, backend).getObject("tests");
    return tests != nullptr ? *tests : none;
  }

  // "original TestA.test_b".
  static std::vector<std::string> Failures(const Result& result,
                                           const std::string& op) {
    std::vector<std::string> failures;
    for (const llvm::json::Value& each :
         *TestsOf(result, op).getArray("failed"))
      failures.push_back(StrCat(each.getAsObject()->getString("side")->str(),
                                " ",
                                each.getAsObject()->getString("name")->str()));
    return failures;
  }

  static inline std::unique_ptr<Workspace> work_;
};

TEST_F(OpTests, PassOnBothPathsAndThoseThatNeedPaddleAreNamed) {
  const Result result = Verify("tests/passing");
  EXPECT_EQ(result.status, 0) << result.output;
  for (const auto& [op, passed] :
       {std::pair("soft_clip", 1), std::pair("soft_clip_grad", 2),
        std::pair("sequence_decay", 1), std::pair("sequence_decay_grad", 1)}) {
    EXPECT_EQ(TestsOf(result, op).getInteger("passed"), passed) << op;
    EXPECT_THAT(Failures(result, op), testing::IsEmpty());
  }
  EXPECT_THAT(result.output, HasSubstr("2 of 2 tests pass"));
  EXPECT_THAT(
      result.output,
      HasSubstr("skipped 1 of 6 tests (it needs paddle.fluid.Executor): "
                "TestSoftClip.test_with_an_executor"));
  EXPECT_THAT(result.output,
              HasSubstr("(it is no OpTest): TestSoftClipLayer.test_layer"));
}

TEST_F(OpTests, ThoseForCudaRunOnTheGpu) {
  const Result result = Verify("tests/passing/test_soft_clip_op.py", "gpu");
  EXPECT_EQ(TestsOf(result, "soft_clip", "gpu").getInteger("passed"), 2)
      << result.output;
  EXPECT_EQ(TestsOf(result, "soft_clip_grad", "gpu").getInteger("passed"), 2);
}

TEST_F(OpTests, OneThatTheOriginalFailsIsNotHeldAgainstThePort) {
  const Result result = Verify("tests/failing/test_wrong_op.py");
  EXPECT_EQ(result.statuses.at("soft_clip"), "verified") << result.output;
  EXPECT_THAT(result.diagnostics.at("soft_clip"),
              Contains("original-fails-test"));
  EXPECT_EQ(TestsOf(result, "soft_clip").getInteger("passed"), 3);
  EXPECT_THAT(Failures(result, "soft_clip"),
              UnorderedElementsAre("original TestWrong.test_value",
                                   "original TestWrong.test_shape",
                                   "original TestWrong.test_lod",
                                   "original TestWrong.test_rejected"));
  EXPECT_THAT(Failures(result, "soft_clip_grad"),
              UnorderedElementsAre("original TestWrong.test_given_gradient",
                                   "original TestWrong.test_coarse_step"));
  EXPECT_THAT(
      result.output,
      ContainsRegex("test_value: output Out has 0.60*[0-9]* at 0, not 0.6001"));
  EXPECT_THAT(result.output,
              HasSubstr("soft_clip.attrs.limit: 'high' is not a number"));
  EXPECT_THAT(result.output, HasSubstr("the port has no operator hard_clip"));
}

TEST_F(OpTests, APortMustPassThemWhateverItsTolerance) {
  WriteFile(*work_ / "lenient/cases.yaml",
            "operators: {sequence_decay: {tolerance: 0.5}}");
  work_->Copy(*work_ / "tests/passing/more", "lenient/more");
  const HandEdit edit(*work_ / "out/kernels/funcs/decay.cc", "] = average;",
                      "] = average * 1.001;");
  const Result result = Verify("lenient");
  EXPECT_EQ(result.statuses.at("sequence_decay"), "ported") << result.output;
  EXPECT_THAT(Failures(result, "sequence_decay"),
              UnorderedElementsAre("port TestSequenceDecay.test_output"));
  EXPECT_THAT(
      result.output,
      HasSubstr("needs a port that passes TestSequenceDecay.test_output"));
}

TEST_F(OpTests, Float64IsHeldToPaddlesStricterRuleWhereItsListLiesBeside) {
  const std::string list = "strict/white_list/op_threshold_white_list.py";
  WriteFile(*work_ / "strict/test_op.py",
            StrReplaceAll(work_->Read("tests/passing/test_soft_clip_op.py"),
                          {{"[above / ", "[1.0001 * above / "}}));
  WriteFile(*work_ / list, "NEED_FIX_FP64_CHECK_GRAD_THRESHOLD_OP_LIST = []");
  EXPECT_THAT(
      Failures(Verify("strict"), "soft_clip_grad"),
      UnorderedElementsAre("original TestSoftClip.test_given_gradient"));
  WriteFile(*work_ / list,
            "NEED_FIX_FP64_CHECK_GRAD_THRESHOLD_OP_LIST = ['soft_clip']");
  EXPECT_EQ(TestsOf(Verify("strict"), "soft_clip_grad").getInteger("passed"),
            2);
}

TEST_F(OpTests, AFileAsWindowsSavesItIsFound) {
  WriteFile(
      *work_ / "odd 'folder'/测试/test_a.py",
      StrCat("\xEF\xBB\xBF", "from test_b import TestSequenceDecay as Base\r\n",
             "class TestAgain(Base): pass\r\n"));
  WriteFile(*work_ / "odd 'folder'/测试/test_b.py",
            "# coding: gbk\r\n# \xB2\xE2\xCA\xD4\r\n" +
                StrReplaceAll(
                    work_->Read("tests/passing/more/test_sequence_decay_op.py"),
                    {{"\n", "\r\n"}}));
  EXPECT_EQ(
      TestsOf(Verify("odd 'folder'"), "sequence_decay").getInteger("passed"),
      2);
}

TEST_F(OpTests, AFileThatDoesNotLoadIsAnErrorUnlessAFolderHoldsIt) {
  WriteFile(*work_ / "broken/test_op.py",
            "import op_test\nimport no_such_module\n");
  const Result named = Verify("broken/test_op.py");
  EXPECT_EQ(named.status, 2);
  EXPECT_THAT(named.output, HasSubstr("No module named 'no_such_module'"));
  const Result in_folder = Verify("broken");
  EXPECT_EQ(in_folder.status, 0) << in_folder.output;
  EXPECT_THAT(in_folder.output, HasSubstr("skipped the whole file"));
  EXPECT_THAT(in_folder.output, Not(HasSubstr("tests pass")));
}

}  // namespace
}  // namespace fluid2phi::test
