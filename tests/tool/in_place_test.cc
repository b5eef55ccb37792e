// Moves examples/ to phi step by step, in a tree with its own build and test.
#include "base/runtime_paths.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class InPlace : public testing::Test {
 protected:
  void SetUp() override {
    work_.Copy(kSourceDir / "examples", "tree");
    work_.Copy(kSourceDir / "tests/data/in_place", "tree");
  }

  Result Port(std::vector<std::string> arguments, int status = 0) const {
    arguments.insert(arguments.begin(), {"port", "tree", "--in-place"});
    Result result = work_.Run(arguments);
    EXPECT_EQ(result.status, status) << result.output;
    return result;
  }

  // What the tree's own test prints: the operators that ran on phi.
  std::string BuildAndTest() const {
    const Result build = work_.Shell(
        "cmake -S tree -B build -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "
        "-Dfluid2phi_DIR=" +
        ShellWord(PackageDir()) + " && cmake --build build -j2");
    EXPECT_EQ(build.status, 0) << build.output;
    const Result test =
        work_.Shell("FLUID2PHI_EMULATED_LATENCY_MS=0 build/operators_test");
    EXPECT_EQ(test.status, 0) << test.output;
    return test.output;
  }

  std::string Scanned(const std::string& op) const {
    return work_.Run({"scan", "tree"}).statuses.at(op);
  }

  Workspace work_;
};

TEST_F(InPlace, TheTreesTestsStayGreenAtEachStep) {
  const auto original = work_.Snapshot("tree");
  EXPECT_EQ(BuildAndTest(), "");

  Port({"--op", "soft_clip"});
  EXPECT_EQ(BuildAndTest(), "phi:soft_clip phi:soft_clip_grad ");
  EXPECT_THAT(work_.Read("tree/soft_clip_op.h"),
              testing::AllOf(Not(HasSubstr("OpKernel")),
                             Not(HasSubstr("SoftClipGradFunctor")),
                             HasSubstr("struct SoftClipFunctor")));
  EXPECT_THAT(work_.Read("tree/soft_clip_op.cc"),
              testing::AllOf(Not(HasSubstr("InferShapeContext")),
                             HasSubstr("class SoftClipOpMaker")));
  EXPECT_EQ(Scanned("soft_clip_grad"), "migrated");

  EXPECT_EQ(
      Port({"--op", "row_peak", "--only", "infermeta"}).statuses.at("row_peak"),
      "partial");
  EXPECT_EQ(Port({"--op", "sequence_decay", "--only", "kernel"})
                .statuses.at("sequence_decay"),
            "partial");
  EXPECT_EQ(BuildAndTest(),
            "phi:sequence_decay phi:sequence_decay_grad phi:soft_clip "
            "phi:soft_clip_grad ");
  EXPECT_EQ(Scanned("row_peak"), "partial");

  EXPECT_EQ(Port({"--op", "row_peak", "--verify"}).statuses.at("row_peak"),
            "verified");
  EXPECT_EQ(Port({}).statuses.at("sequence_decay_grad"), "ported");
  EXPECT_EQ(BuildAndTest(),
            "phi:row_peak phi:sequence_decay phi:sequence_decay_grad "
            "phi:soft_clip phi:soft_clip_grad ");
  EXPECT_THAT(work_.Run({"scan", "tree"}).statuses,
              testing::Each(testing::Pair(testing::_, "migrated")));
  EXPECT_THAT(Port({}).output, HasSubstr("nothing was written"));

  for (int step = 0; step < 5; ++step)
    ASSERT_EQ(work_.Shell(kCommand + " undo").status, 0);
  EXPECT_EQ(work_.Snapshot("tree"), original);
}

TEST_F(InPlace, ARewrittenTreePassesItsTestsAndStillPorts) {
  work_.Run({"rewrite", "tree", "--write"});
  ASSERT_THAT(work_.Read("tree/row_peak_op.cc"),
              Not(HasSubstr("mutable_data")));
  EXPECT_EQ(BuildAndTest(), "");
  EXPECT_THAT(Port({"--verify", "--gpu", "real"}).statuses,
              testing::AllOf(testing::SizeIs(5), testing::Each(testing::Pair(
                                                     testing::_, "verified"))));
}

TEST_F(InPlace, WithVerifyNothingIsWrittenUnlessItVerifies) {
  const auto before = work_.Snapshot("tree");
  EXPECT_THAT(
      Port({"--op", "row_peak", "--verify", "--gpu", "real", "--cases", "3"}, 1)
          .output,
      HasSubstr("[unverified]"));
  EXPECT_EQ(work_.Snapshot("tree"), before);
}

TEST_F(InPlace, ItSaysWhatABuildThatItCannotEditMustGain) {
  WriteFile(work_ / "tree/CMakeLists.txt", "file(GLOB sources *.cc)\n");
  const std::string output = Port({"--op", "row_peak"}).output;
  EXPECT_THAT(output, HasSubstr("tree/phi/compat/row_peak_sig.cc, "
                                "tree/phi/infermeta/row_peak_infermeta.cc, "
                                "tree/phi/kernels/cpu/row_peak_kernel.cc"));
  EXPECT_THAT(output, HasSubstr("link fluid2phi::bridge"));
  EXPECT_EQ(work_.Read("tree/CMakeLists.txt"), "file(GLOB sources *.cc)\n");
}

TEST_F(InPlace, AClassThatAnotherBackendRegistersStays) {
  WriteFile(work_ / "tree/soft_clip_op_xpu.cc",
            "#ifdef PADDLE_WITH_XPU\n#include "
            "\"soft_clip_op.h\"\nREGISTER_OP_XPU_KERNEL(soft_clip, "
            "ops::SoftClipKernel<XPU, float>);\n#endif\n");
  Port({"--op", "soft_clip"});
  EXPECT_THAT(work_.Read("tree/soft_clip_op.h"),
              testing::AllOf(HasSubstr("class SoftClipKernel"),
                             Not(HasSubstr("class SoftClipGradKernel"))));
}

TEST_F(InPlace, AFileInTheWayIsRefused) {
  WriteFile(work_ / "tree/phi/kernels/row_peak_kernel.h", "// mine\n");
  const auto before = work_.Snapshot("tree");
  EXPECT_THAT(Port({"--op", "row_peak"}, 2).output,
              HasSubstr("row_peak_kernel.h is in the way"));
  EXPECT_EQ(work_.Snapshot("tree"), before);
}

TEST_F(InPlace, OperatorsThatAMacroRegistersMoveOneAtATime) {
  const std::string source = work_.Read("tree/sequence_decay_op.cc");
  WriteFile(work_ / "tree/sequence_decay_op.cc",
            source.substr(0, source.find("REGISTER_OPERATOR")) + R"(
#define REGISTER_KERNEL(name, device, Name) \
  REGISTER_OP_##device##_KERNEL(name, ops::Name##Kernel<float>);
#define REGISTER_BOTH(name, Name)                          \
  REGISTER_OPERATOR(name, ops::Name##Op, ops::Name##OpMaker); \
  REGISTER_OPERATOR(name##_grad, ops::Name##GradOp);       \
  REGISTER_KERNEL(name, CPU, Name)                         \
  REGISTER_KERNEL(name##_grad, CPU, Name##Grad)

REGISTER_BOTH(sequence_decay, SequenceDecay);
)");
  Port({"--op", "sequence_decay_grad"});
  EXPECT_EQ(BuildAndTest(), "phi:sequence_decay_grad ");
  Port({"--op", "sequence_decay"});
  EXPECT_EQ(BuildAndTest(), "phi:sequence_decay phi:sequence_decay_grad ");
  EXPECT_THAT(work_.Read("tree/sequence_decay_op.cc"),
              Not(HasSubstr("#define")));
}

}  // namespace
}  // namespace fluid2phi::test
