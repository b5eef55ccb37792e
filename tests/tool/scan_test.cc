#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Scan : public testing::Test {
 protected:
  void SetUp() override {
    work_.Copy(kSourceDir / "examples", "tree");
    WriteFile(work_ / "tree/broken_op.cc",
              "#include \"gone.h\"\nREGISTER_OPERATOR(a, "
              "A);\nREGISTER_OPERATOR(b, B);\n");
    WriteFile(work_ / "tree/bare_op.cc",
              "#include \"paddle/fluid/framework/op_registry.h\"\nstruct Bare "
              ": paddle::framework::OperatorWithKernel { using "
              "OperatorWithKernel::OperatorWithKernel; "
              "};\nREGISTER_OPERATOR(bare, Bare);\n");
    WriteFile(work_ / "tree/layers.py",
              "fluid.load_op_library('ops.so')\nhelper.append_op(\n    "
              "type='soft_clip')\n");
  }

  static const llvm::json::Object& First(const Result& result,
                                         const char* list) {
    return *result.report.getAsObject()->getArray(list)->front().getAsObject();
  }

  Workspace work_;
};

TEST_F(Scan, GivesStatusesApisCallersAndRankedObstaclesAndWritesNothing) {
  const auto before = work_.Snapshot("tree");
  const Result result = work_.Run(
      {"scan", "tree", "--report", "page.html", "--report", "log.sarif"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.statuses.at("soft_clip_grad"), "portable");
  EXPECT_EQ(result.statuses.at("a"), "refused");
  EXPECT_EQ(result.outcomes.size(), before.size());
  EXPECT_EQ(First(result, "obstacles").getString("cause"),
            "'gone.h' file not found");
  EXPECT_EQ(*First(result, "obstacles").getArray("operators"),
            (llvm::json::Array{"a", "b"}));
  EXPECT_EQ(First(result, "rules").getString("name"),
            "paddle::framework::Tensor");
  EXPECT_EQ(First(result, "rules").getInteger("uses"), 18);
  EXPECT_THAT(result.output,
              HasSubstr("tree/layers.py:2:8: note: soft_clip: append_op"));
  EXPECT_THAT(work_.Read("page.html"),
              HasSubstr("SoftClipKernel(const Context"));
  EXPECT_THAT(work_.Read("log.sarif"), HasSubstr("python-caller"));
  EXPECT_EQ(work_.Snapshot("tree"), before);
  EXPECT_FALSE(fs::exists(work_ / "tree/.fluid2phi"));
}

TEST_F(Scan, TheFilesCountsAddUpToThoseOfTheRules) {
  const Result result = work_.Run({"scan", "tree"});
  const auto sum = [&result](const char* list, const char* count) {
    int64_t total = 0;
    for (const auto& each : *result.report.getAsObject()->getArray(list)) {
      const llvm::json::Object* left = each.getAsObject()->getObject("left");
      total += each.getAsObject()->getInteger(count).value_or(0);
      if (left != nullptr && count == std::string("uses"))
        total -= left->getInteger("needs-port").value_or(0);
    }
    return total;
  };
  EXPECT_GT(sum("files", "uses"), sum("files", "converted"));
  EXPECT_EQ(sum("files", "uses"), sum("rules", "uses"));
  EXPECT_EQ(sum("files", "converted"), sum("rules", "converted"));
}

TEST_F(Scan, ASecondRunParsesNothingUntilSomethingChanges) {
  const Result first = work_.Run({"scan", "tree"});
  const Result second = work_.Run({"scan", "tree"});
  EXPECT_THAT(first.output, HasSubstr("parse ["));
  EXPECT_THAT(second.output, Not(HasSubstr("parse [")));
  EXPECT_EQ(second.report, first.report);

  WriteFile(work_ / "tree/gone.h", "#error found\n");
  EXPECT_THAT(work_.Run({"scan", "tree"}).output,
              HasSubstr("does not parse: found"));
  const HandEdit edit(work_ / "tree/soft_clip_op.h",
                      "auto* gain =", "ctx.scope(); auto* gain =");
  EXPECT_EQ(work_.Run({"scan", "tree"}).statuses.at("soft_clip"), "refused");
}

TEST_F(Scan, ARefusedCudaKernelShowsAndDecidesWhereTheCpusOnlyThrows) {
  WriteFile(work_ / "two/ops.cc",
            R"(#include "paddle/fluid/framework/op_registry.h"
namespace fw = paddle::framework;
struct Op : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", ctx->GetInputDim("X")); }
};
struct Maker : fw::OpProtoAndCheckerMaker {
  void Make() override { AddInput("X", ""); AddOutput("Out", ""); }
};
struct Works : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override { ctx.Output<fw::Tensor>("Out")->mutable_data<float>(ctx.GetPlace()); }
};
struct Throws : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext&) const override { PADDLE_THROW(paddle::platform::errors::Unimplemented("No.")); }
};
REGISTER_OP_WITHOUT_GRADIENT(works, Op, Maker);
REGISTER_OP_CPU_KERNEL(works, Works);
REGISTER_OP_WITHOUT_GRADIENT(throws, Op, Maker);
REGISTER_OP_CPU_KERNEL(throws, Throws);
REGISTER_OP_WITHOUT_GRADIENT(alone, Op, Maker);
REGISTER_OP_CPU_KERNEL(alone, Throws);
)");
  WriteFile(work_ / "two/ops.cu",
            "#error no\nREGISTER_OP_CUDA_KERNEL(works, "
            "A);\nREGISTER_OP_CUDA_KERNEL(throws, B);\n");
  const Result result = work_.Run({"scan", "two", "--report", "log.sarif"});
  EXPECT_THAT(
      result.output,
      HasSubstr("3 operators: 1 portable, 2 refused; CUDA kernels: 1 refused"));
  EXPECT_EQ(result.statuses.at("works"), "portable");
  EXPECT_EQ(*result.report.getAsObject()
                 ->getArray("obstacles")
                 ->back()
                 .getAsObject()
                 ->getArray("operators"),
            (llvm::json::Array{"throws", "works"}));
  EXPECT_THAT(result.diagnostics.at("alone"), testing::Contains("cpu-stub"));
  EXPECT_THAT(work_.Read("log.sarif"),
              HasSubstr("works: its CUDA kernel is refused"));
}

TEST_F(Scan, ATerminalGetsProgressAndColourUnlessToldOtherwise) {
  const std::string on_terminal = "TERM=xterm script -qec " +
                                  ShellWord(kCommand + " scan tree") +
                                  " /dev/null";
  const std::string coloured =
      work_.Shell("env -u NO_COLOR " + on_terminal).output;
  EXPECT_THAT(coloured, HasSubstr("\r\033[Kparse [1/"));
  EXPECT_THAT(coloured, HasSubstr("31merror: "));
  EXPECT_THAT(work_.Shell("NO_COLOR=1 " + on_terminal).output,
              testing::AllOf(HasSubstr(" error: "), Not(HasSubstr("\033[0"))));
}

}  // namespace
}  // namespace fluid2phi::test
