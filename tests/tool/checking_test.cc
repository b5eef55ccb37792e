// What a check says of originals, and what a user can give it and take from it.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;

class Checking : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    work_->Copy(kSourceDir / "tests/data/checking/flawed_op.cc",
                "flawed_op.cc");
    first_ = work_->Run({"port", "flawed_op.cc", "-o", "out", "--verify",
                         "--report", "junit.xml"});
  }
  static void TearDownTestSuite() { work_.reset(); }

  static Result VerifyWithYaml(const std::string& op, const std::string& yaml) {
    WriteFile(*work_ / "given/cases.yaml", yaml);
    return work_->Run(
        {"verify", "out", "--op", op, "--inputs", "given/cases.yaml"});
  }

  static void WriteNpy(const std::string& name, const std::string& shape,
                       const std::vector<float>& values) {
    const std::string header =
        "{'descr': '<f4', 'fortran_order': False, 'shape': " + shape + ", }\n";
    WriteFile(*work_ / "given" / name,
              std::string("\x93NUMPY\1\0", 8) +
                  static_cast<char>(header.size()) + '\0' + header +
                  std::string(reinterpret_cast<const char*>(values.data()),
                              values.size() * sizeof(float)));
  }

  static inline std::unique_ptr<Workspace> work_;
  static inline Result first_;
};

TEST_F(Checking, FaultsOfTheOriginalAreReportedAsSuch) {
  EXPECT_THAT(first_.output,
              HasSubstr("half_copy: the original leaves 50% of its float64 "
                        "kernel's output Out unwritten"));
  EXPECT_THAT(first_.output, testing::Not(HasSubstr("float32 kernel's")));
  EXPECT_THAT(first_.output, HasSubstr("reaches past the end of input Y"));
  EXPECT_THAT(first_.diagnostics["careless_add_grad"],
              Contains("absent-gradient"));
  for (const char* op : {"half_copy", "careless_add"})
    EXPECT_EQ(first_.statuses[op], "verified") << first_.output;
  EXPECT_THAT(first_.output,
              HasSubstr("careless_add_grad: to be verified it still needs a "
                        "case without output Y@GRAD"));
}

TEST_F(Checking, ARejectionNamesTheUsersFile) {
  WriteFile(*work_ / "rejecting/never_op.cc", R"(
#include "paddle/fluid/framework/op_registry.h"
namespace fw = paddle::framework;
struct Op : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_LT(ctx->GetInputDim("X").size(), 0,
                      paddle::platform::errors::InvalidArgument("Never."));
  }
};
struct Maker : fw::OpProtoAndCheckerMaker {
  void Make() override { AddInput("X", ""); AddOutput("Out", ""); AddComment(""); }
};
struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<fw::Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
  }
};
REGISTER_OPERATOR(never, Op, Maker);
REGISTER_OP_CPU_KERNEL(never, Kernel);
)");
  EXPECT_THAT(work_
                  ->Run({"port", "rejecting", "-o", "never", "--verify",
                         "--cases", "20"})
                  .output,
              HasSubstr("(at rejecting/never_op.cc:"));
}

TEST_F(Checking, WhatTheOriginalFindsOnTheHeapIsNoEvidence) {
  EXPECT_EQ(first_.statuses["stale_scratch"], "verified") << first_.output;
  EXPECT_GT(
      first_.Backend("stale_scratch", "cpu").getInteger("original_unstable"),
      0);
}

TEST_F(Checking, APortIsNotBlamedWhereTheOriginalReadsPastAVector) {
  const fs::path kernel = *work_ / "out/kernels/cpu/past_table_kernel.cc";
  const auto status_with = [&](const char* from, const char* to) {
    const HandEdit edit(kernel, from, to);
    return work_->Run({"verify", "out", "--op", "past_table"})
        .statuses.at("past_table");
  };
  // As if another neighbour lay there. No sound case runs the edit.
  EXPECT_EQ(status_with(": table.size()]", ": 0]"), "ported");
  EXPECT_EQ(status_with("numel() + 1, 2)", "numel() + 1, 3)"), "mismatch");
}

TEST_F(Checking, AVectorsReservedRoomIsWithinBounds) {
  EXPECT_EQ(first_.statuses["reserving"], "verified") << first_.output;
  EXPECT_THAT(first_.diagnostics["reserving"], Contains("out-of-bounds"));
}

TEST_F(Checking, InfiniteAttributesAreTriedAndOneDnnTypesAreNot) {
  ASSERT_EQ(first_.statuses["peak"], "verified") << first_.output;
  EXPECT_EQ(
      first_.Backend("peak", "cpu").getObject("lines")->getNumber("share"), 1);
}

TEST_F(Checking, AFaultOfTheOriginalCanBeReplayed) {
  const llvm::json::Object& fault = *first_.Backend("careless_add", "cpu")
                                         .getArray("original_faults")
                                         ->front()
                                         .getAsObject();
  EXPECT_THAT(
      work_->Run({"verify", "out", "--replay", fault.getString("case")->str()})
          .diagnostics["careless_add"],
      Contains("out-of-bounds"));
}

TEST_F(Checking, LinesThatNoCaseReachesKeepAnOperatorUnverified) {
  EXPECT_EQ(first_.statuses["locked"], "ported");
  EXPECT_THAT(
      first_.output,
      ContainsRegex(
          "80% of the lines of Compute and its helpers .[0-9]+% reached; "
          "missed flawed_op.cc:1[0-9]+-1[0-9]+"));
  const llvm::json::Object& lines =
      *first_.Backend("locked", "cpu").getObject("lines");
  EXPECT_LT(lines.getNumber("share"), 0.8);
  EXPECT_EQ(lines.getArray("missed")->size(),
            *lines.getInteger("total") - *lines.getInteger("reached"));
  EXPECT_GT(first_.Backend("locked", "cpu").getNumber("time_ratio"), 0);
  EXPECT_THAT(work_->Read("junit.xml"),
              ContainsRegex("name=\"locked\".*name=\"cpu.line_share\".*<"
                            "failure message=\"ported, but not verified"));
}

TEST_F(Checking, AUsersCaseIsVariedAndReachesThem) {
  WriteNpy("x.npy", "(2, 2)", {1, 2, 3, 4});
  // As an editor on Windows saves it, with a comment in GBK.
  const Result result = VerifyWithYaml(
      "locked",
      "\xEF\xBB\xBFversion: 1\r\n# \xD6\xD0\xCE\xC4\r\noperators:\r\n  "
      "locked:\r\n    cases:\r\n"
      "      - inputs: {X: x.npy}\r\n        attrs: {key: sesame}\r\n");
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_EQ(
      result.Backend("locked", "cpu").getObject("lines")->getNumber("share"),
      1);
}

TEST_F(Checking, ConstraintsBindEveryCase) {
  EXPECT_EQ(VerifyWithYaml("locked",
                           "operators: {locked: {constraints: {attrs: {key: "
                           "{one_of: [sesame, open]}}}}}")
                .status,
            0);
  const Result result =
      VerifyWithYaml("careless_add",
                     "operators: {careless_add: {constraints: {inputs: {X: "
                     "{shape: [n, 3]}, Y: {shape: [n, 3]}}}}}");
  EXPECT_EQ(result.statuses.at("careless_add"), "verified") << result.output;
  EXPECT_EQ(
      result.Backend("careless_add", "cpu").getInteger("original_crashes"), 0);
}

TEST_F(Checking, AShrunkMismatchKeepsTheConstraints) {
  // Wrong for every input, so that only the constraints stop the shrinking.
  const HandEdit edit(*work_ / "out/kernels/cpu/locked_kernel.cc",
                      "uint32_t digest = 0;",
                      "std::fill_n(out, x.numel(), -1);\nuint32_t digest = 0;");
  const Result result = VerifyWithYaml(
      "locked",
      "operators: {locked: {constraints: {attrs: {key: open}, inputs: {X: "
      "{shape: [n, 3, n], min: 40, max: 40, lod_levels: 1}}}}}");
  ASSERT_EQ(result.statuses.at("locked"), "mismatch") << result.output;
  const llvm::json::Object& verdict = result.Backend("locked", "cpu");
  EXPECT_THAT(verdict.getArray("case_values")->front().getAsString()->str(),
              testing::ContainsRegex("^X float32.* = "));
  EXPECT_THAT(verdict.getArray("port_files")
                  ->front()
                  .getAsObject()
                  ->getString("file")
                  ->str(),
              testing::EndsWith("kernels/cpu/locked_kernel.cc"));
  EXPECT_THAT(result.output,
              testing::EndsWith("--replay out/mismatches/locked.cpu.json\n"));
  EXPECT_THAT(result.output,
              HasSubstr("original 40, port -1; with X float32[1, 3, 1]"));
  EXPECT_THAT(work_->Read("out/mismatches/locked.cpu.json"),
              testing::AllOf(HasSubstr("\"open\""), HasSubstr("\"lod\"")));
}

TEST_F(Checking, AUsersCaseThatIsNoEvidenceIsNamed) {
  WriteNpy("long.npy", "(3,)", {1, 2, 3});
  WriteNpy("short.npy", "(1,)", {1});
  const Result result =
      VerifyWithYaml("careless_add",
                     "operators: {careless_add: {cases: [{inputs: {X: "
                     "long.npy, Y: short.npy}}]}}");
  EXPECT_THAT(result.output,
              ContainsRegex("cases.0.: the original crashes: it reaches past "
                            "the end of input Y.*unused-case"));
  EXPECT_THAT(result.diagnostics.at("careless_add"), Contains("unused-case"));
}

TEST_F(Checking, BadInputsNameTheirCause) {
  WriteNpy("cut.npy", "(5,)", {1});
  for (const auto& [yaml, cause] :
       std::vector<std::pair<std::string, std::string>>{
           {"version: 2", "format version 2 needs a newer"},
           {"operators: {lockd: {}}", "has no operator lockd"},
           {"operators: [", "cases.yaml:1: "},
           {"operators: {locked: {}, locked: {}}", "'locked' is given twice"},
           {"operators: {locked: {cases: [{inputs: {Z: x.npy}}]}}",
            "there is no 'Z' here, only: X"},
           {"operators: {locked: {cases: [{inputs: {X: gone.npy}}]}}",
            "gone.npy cannot be read"},
           {"operators: {locked: {cases: [{inputs: {X: cut.npy}}]}}",
            "cut.npy has data that does not fit its shape"},
           {"operators: {locked: {tolerance: much}}",
            "'much' is not a number"}}) {
    const Result result = VerifyWithYaml("locked", yaml);
    EXPECT_EQ(result.status, 2) << yaml;
    EXPECT_THAT(result.output, HasSubstr(cause));
  }
}

TEST_F(Checking, AnExportedSuiteOutlivesTheOriginals) {
  const Result exported = work_->Run({"verify", "out", "--export", "suite"});
  EXPECT_GT(
      exported.Backend("careless_add_grad", "cpu").getInteger("exported_cases"),
      50)
      << exported.output;
  // Elsewhere, with no fluid source in reach.
  const Workspace later;
  later.Copy(*work_ / "suite", "suite");
  for (const char* part : {"kernels", "infermeta", "compat", "CMakeLists.txt"})
    later.Copy(*work_ / "out" / part, std::string("out/") + part);
  const std::string test =
      "cmake -S suite -B build -G Ninja && ninja -C build && ctest --test-dir "
      "build -V";
  const Result passed = later.Shell(test);
  EXPECT_EQ(passed.status, 0) << passed.output;
  EXPECT_THAT(passed.output, HasSubstr("[  PASSED  ] 8 tests"));

  const HandEdit edit(later / "out/kernels/cpu/careless_add_kernel.cc",
                      "[i] + ", "[i] - ");
  const Result failed = later.Shell(test);
  EXPECT_NE(failed.status, 0);
  EXPECT_THAT(failed.output, HasSubstr("[  FAILED  ] careless_add.cpu"));
  EXPECT_THAT(failed.output, HasSubstr("first differing element"));
}

TEST_F(Checking, ARefusedOperatorIsCheckedOnceItIsPortedByHand) {
  EXPECT_EQ(first_.statuses["triple"], "refused");
  work_->Copy(kSourceDir / "tests/data/checking/triple_kernel.cc",
              "out/triple_kernel.cc");
  const HandEdit listed(*work_ / "out/CMakeLists.txt", " SHARED",
                        " SHARED triple_kernel.cc");
  EXPECT_EQ(work_->Run({"verify", "out", "--op", "triple"}).statuses["triple"],
            "mismatch");
  const Result lenient =
      VerifyWithYaml("triple", "operators: {triple: {tolerance: 1e-6}}");
  EXPECT_EQ(lenient.status, 0) << lenient.output;
  EXPECT_THAT(lenient.output, HasSubstr("cases agree within 1e-06"));
  fs::remove(*work_ / "out/triple_kernel.cc");
}

}  // namespace
}  // namespace fluid2phi::test
