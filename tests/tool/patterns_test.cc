// Each operator of data/patterns stands for one way of writing operators.
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Patterns : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    // Not same_shape.cc, which the tool must find by itself.
    const fs::path data = kSourceDir / "tests/data/patterns";
    result_ = work_->Run({"port", data / "chosen_slots_op.cc",
                          data / "chosen_types_op.cc", data / "classes_op.cc",
                          data / "semantics_op.cc", "-o", "out", "--verify"});
  }
  static void TearDownTestSuite() { work_.reset(); }

  static inline std::unique_ptr<Workspace> work_;
  static inline Result result_;
};

TEST_F(Patterns, AllVerify) {
  EXPECT_EQ(result_.status, 0) << result_.output;
  for (const char* op :
       {"by_flag",     "by_number",   "by_trait",         "margins",
        "scoped",      "visited",     "describe",         "forget_lod",
        "halve_down",  "halve_up",    "longer",           "longer_by",
        "longer_grad", "negate_each", "negate_each_grad", "noise",
        "offset",      "picky",       "read_firsts",      "sparse_write"}) {
    EXPECT_EQ(result_.statuses[op], "verified") << op;
  }
}

TEST_F(Patterns, AnEmptyCopyWithTheWrongContextIsNoMismatch) {
  WriteFile(*work_ / "empty.json", R"({"version": 2, "op": "fetch_here",
    "backend": "cpu", "seed": 1, "attrs": {}, "outputs": {"Out": [true]},
    "inputs": {"X": [{"allocated": true, "dims": [0], "dtype": "float32",
                      "layout": "NCHW", "lod": [], "place": "gpu:0"}]}})");
  const Result result = work_->Run({"verify", "out", "--replay", "empty.json"});
  EXPECT_EQ(result.statuses.at("fetch_here"), "ported") << result.output;
  EXPECT_THAT(result.output, HasSubstr("0 cases agree"));
}

TEST_F(Patterns, TheInferMetaPicksTheTypeThatTheKernelWould) {
  const auto typing = [](const std::string& op) {
    std::string code = work_->Read("out/infermeta/" + op + "_infermeta.cc");
    llvm::erase_if(code, llvm::isSpace);
    return code;
  };
  EXPECT_THAT(typing("by_flag"),
              HasSubstr("narrow?phi::DataType::INT32:phi::DataType::INT64"));
  EXPECT_THAT(
      typing("by_number"),
      HasSubstr(
          "dtype>=0?phi::TransToPhiDataType(dtype):phi::DataType::INT64"));
  EXPECT_THAT(
      typing("by_trait"),
      HasSubstr(
          "x.dtype()==phi::DataType::INT32?phi::DataType::FLOAT64:x.dtype()"));
}

TEST_F(Patterns, HelpersGetJustWhatTheyRead) {
  const std::string kernel = work_->Read("out/kernels/cpu/offset_kernel.cc");
  EXPECT_THAT(kernel,
              HasSubstr("TotalOffset(dev_ctx, extra, default_attr, steps)"));
  EXPECT_THAT(kernel, HasSubstr("Prepare<1>(dev_ctx, x, out)"));
}

// In Paddle 3, an unqualified call would be ambiguous.
TEST_F(Patterns, AFilesOwnGetValueIsToldFromPhis) {
  const std::string kernel =
      work_->Read("out/kernels/cpu/read_firsts_kernel.cc");
  EXPECT_THAT(kernel, HasSubstr("= phi::GetValue<T>(&x)"));
  EXPECT_THAT(kernel, HasSubstr("* out_port::GetValue<T>(&x)"));
}

TEST_F(Patterns, UnwrittenOutputAndUnparsedBranchesAreReported) {
  EXPECT_THAT(result_.diagnostics["sparse_write"],
              Contains("unwritten-output"));
  EXPECT_THAT(result_.diagnostics["describe"], Contains("branch-not-ported"));
  EXPECT_THAT(work_->Read("out/kernels/cpu/describe_kernel.cc"),
              HasSubstr("#ifdef PADDLE_WITH_MKLDNN\n#error"));
}

TEST_F(Patterns, ReadsOutOfBoundsAreNoEvidence) {
  const llvm::json::Object& picky = result_.Backend("picky", "cpu");
  EXPECT_GT(picky.getInteger("original_crashes"), 0);
  EXPECT_EQ(picky.getInteger("cases_with_unwritten_output"), 0);
  EXPECT_THAT(result_.output, HasSubstr("before the start of input X"));
  EXPECT_THAT(result_.output, HasSubstr("past the end of input X"));
}

TEST_F(Patterns, AStringDefaultStaysTextInTheYaml) {
  const std::string text = work_->Read("out/ops.yaml");
  llvm::SourceMgr sources;
  llvm::yaml::Stream stream(text, sources);
  std::vector<std::string> values;
  for (llvm::yaml::Node& entry :
       *llvm::cast<llvm::yaml::SequenceNode>(stream.begin()->getRoot())) {
    for (llvm::yaml::KeyValueNode& field :
         llvm::cast<llvm::yaml::MappingNode>(entry)) {
      llvm::SmallString<64> storage;
      if (auto* value =
              llvm::dyn_cast<llvm::yaml::ScalarNode>(field.getValue()))
        values.push_back(value->getValue(storage).str());
    }
  }
  EXPECT_FALSE(stream.failed());
  EXPECT_THAT(
      values,
      Contains(
          R"((Tensor x, Tensor extra, int[] steps = {1, -2}, str default_attr = "a: \"b\" #c"))"));
}

}  // namespace
}  // namespace fluid2phi::test
