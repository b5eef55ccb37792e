// Programs over the types that differ in phi print the same after `rewrite`,
// and as ports. GTEST_RANDOM_SEED draws other programs.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/runtime_paths.h"
#include "probe_programs.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using absl::StrAppend;
using absl::StrCat;

uint32_t Seed() { return GTEST_FLAG_GET(random_seed); }

// Builds all sources of `folder`, and gives the lines that the program prints.
std::vector<std::string> LinesPrintedBy(const Workspace& work,
                                        const std::string& folder) {
  const std::string libraries = ShellWord(LibraryDir());
  const Result result = work.Shell(StrCat(
      "c++ -std=c++17 -w ", RuntimeIncludeFlags(), " ", folder,
      "/*.cc -o program -L", libraries, " -Wl,-rpath,", libraries,
      " -lfluid2phi_legacy -lfluid2phi_phi -lglog -lgflags && ./program"));
  EXPECT_EQ(result.status, 0) << result.output;
  return absl::StrSplit(result.output, '\n', absl::SkipEmpty());
}

TEST(DifferingTypes, RandomProgramsPrintTheSameAfterRewrite) {
  const std::vector<std::string> probes = DrawProbes(Seed(), 400);
  std::string program = kProbePreamble;
  std::string calls;
  for (size_t i = 0; i < probes.size(); ++i) {
    StrAppend(&program, "\nvoid Probe", i, "(std::ostream& out) {\n", probes[i],
              "}\n");
    StrAppend(&calls, "  std::cout << \"\\n", i, ": \";\n  try { Probe", i,
              "(std::cout); } catch (...) { std::cout << \"throws\"; }\n");
  }
  const Workspace work;
  WriteFile(work / "tree/probes.cc",
            StrCat(program, "\nint main() {\n", calls, "}\n"));
  const std::vector<std::string> before = LinesPrintedBy(work, "tree");
  ASSERT_EQ(before.size(), probes.size());

  const Result result = work.Run({"rewrite", "tree", "--write"});
  ASSERT_LE(result.status, 1) << result.output;
  const std::vector<std::string> after = LinesPrintedBy(work, "tree");
  ASSERT_EQ(after.size(), probes.size());
  const std::vector<std::string> rewritten =
      absl::StrSplit(work.Read("tree/probes.cc"), "\nvoid Probe");
  size_t changed = 0;
  for (size_t i = 0; i < probes.size(); ++i) {
    EXPECT_EQ(after[i], before[i]) << probes[i] << rewritten[i + 1];
    changed += rewritten[i + 1].find(probes[i]) == std::string::npos;
  }
  // Holding everything back would pass too.
  EXPECT_GT(changed, probes.size() / 4);
}

constexpr char kProbeOperator[] = R"(
struct ProbeOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override { ctx->ShareDim("X", "Out"); }
};
struct ProbeMaker : fw::OpProtoAndCheckerMaker {
  void Make() override { AddInput("X", ""); AddOutput("Out", ""); }
};
inline void Store(const fw::ExecutionContext& ctx, const std::string& text) {
  auto* out = ctx.Output<fw::Tensor>("Out");
  std::copy(text.begin(), text.end(), out->mutable_data<float>({int64_t(text.size())}, ctx.GetPlace()));
}
)";

TEST(DifferingTypes, RandomKernelsArePortedToTheSameOrRefused) {
  const std::vector<std::string> probes = DrawProbes(Seed() + 1, 40);
  std::string source = StrCat(kProbePreamble, kProbeOperator);
  for (size_t i = 0; i < probes.size(); ++i) {
    StrAppend(&source, "struct Probe", i, R"( : fw::OpKernel<float> {
void Compute(const fw::ExecutionContext& ctx) const override {
  std::ostringstream out;
)",
              probes[i], "  Store(ctx, out.str());\n}\n};\n");
    StrAppend(&source, "REGISTER_OP_WITHOUT_GRADIENT(probe", i,
              ", ProbeOp, ProbeMaker);\nREGISTER_OP_CPU_KERNEL(probe", i,
              ", Probe", i, ");\n");
  }
  const Workspace work;
  WriteFile(work / "src/probes_op.cc", source);
  const Result result =
      work.Run({"port", "src", "-o", "out", "--verify", "--cases", "20"});
  size_t verified = 0;
  for (size_t i = 0; i < probes.size(); ++i) {
    const std::string op = StrCat("probe", i);
    EXPECT_NE(result.statuses.at(op), "mismatch") << probes[i];
    verified += result.statuses.at(op) == "verified";
  }
  EXPECT_GT(verified, probes.size() / 3) << result.output;
}

}  // namespace
}  // namespace fluid2phi::test
