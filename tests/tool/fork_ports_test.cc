// Ports the operators of a fork of Paddle 2.4, into a folder and in place.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr char kOperators[] = "tree/paddle/fluid/operators";

class ForkPorts : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* folder : {"phi/include", "legacy/include",
                               "bridge/include", "tests/data/fork_operators"})
      fs::copy(kSourceDir / folder, work_ / "tree",
               fs::copy_options::recursive);
    WriteFile(
        work_ / "tree/paddle/fluid/framework/data_type.h",
        Read("fluid/framework/data_type.h") +
            "#define FACTOR 3\n"
            "namespace paddle { namespace framework {\n"
            "template <typename T> T Tripled(T x) { return FACTOR * x; }\n"
            "} }\n");
  }

  std::string Read(const std::string& file) const {
    return work_.Read("tree/paddle/" + file);
  }

  Result Shift(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"port", kOperators, "--in-place", "--op",
                               "shift_up", "--op", "shift_down"});
    return work_.Run(more);
  }

  // With the tree's headers alone, and our libraries in place of its own.
  std::string BuildAndRun() const {
    const std::string libraries = ShellWord(
        (fs::path(FLUID2PHI_COMMAND).parent_path().parent_path() / "lib")
            .string());
    return work_
        .Shell(
            "g++ -std=c++17 -w -DFLUID2PHI_LEAN_HEADERS -Itree tree/main.cc "
            "tree/paddle/fluid/operators/shift_op.cc $(find tree/paddle/phi "
            "-name '*.cc') -o program -L" +
            libraries + " -Wl,-rpath," + libraries +
            " -Wl,--no-as-needed -lfluid2phi_bridge -lfluid2phi_legacy "
            "-lfluid2phi_phi -lglog && ./program")
        .output;
  }

  Workspace work_;
};

TEST_F(ForkPorts, WhatTheForkAddsToItsFrameworkGoesWithThePort) {
  const Result result =
      work_.Run({"port", kOperators, "--op", "triple", "-o", "out"},
                "XDG_CACHE_HOME=$PWD/cache");
  ASSERT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(result.output, HasSubstr("fleet/servers.h does not parse"));
  EXPECT_THAT(work_.Read("out/ops.yaml"), HasSubstr("bool is_test = false"));

  fs::remove_all(work_ / "cache");
  fs::rename(work_ / "out", work_ / "moved");
  const Result verified = work_.Run({"verify", "moved"});
  EXPECT_EQ(verified.statuses.at("triple"), "verified") << verified.output;
}

TEST_F(ForkPorts, AHeaderIsNotLeftOutIfTheOperatorTestsItsMacro) {
  const std::string header = "fluid/framework/fleet/servers.h";
  WriteFile(work_ / "tree/paddle" / header,
            Read(header) + "#define HAS_SERVERS\n");
  const HandEdit edit(
      work_ / kOperators / "triple_op.cc", "struct TripleMaker",
      "#ifdef HAS_SERVERS\nint servers;\n#endif\nstruct TripleMaker");
  const Result result =
      work_.Run({"port", kOperators, "--op", "triple", "-o", "out"});
  EXPECT_THAT(result.output,
              HasSubstr("'a_generated_header.pb.h' file not found"));
  EXPECT_FALSE(fs::exists(work_ / "out"));
}

TEST_F(ForkPorts, InPlaceTheOperatorsMoveIntoTheForksOwnPhi) {
  const auto before = work_.Snapshot("tree/paddle");
  const Result result = Shift();
  ASSERT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(Read("phi/kernels/cpu/shift_kernel.cc"),
              AllOf(ContainsRegex("PD_REGISTER_KERNEL\\(\\s*shift_up"),
                    ContainsRegex("PD_REGISTER_KERNEL\\(\\s*shift_down"),
                    HasSubstr("phi::funcs::Shift("),
                    HasSubstr("\"paddle/phi/kernels/funcs/shift.h\"")));
  EXPECT_THAT(
      Read("fluid/operators/shift_op.cc"),
      AllOf(Not(HasSubstr("KERNEL")), Not(HasSubstr("void InferShape"))));
  EXPECT_THAT(
      Read("fluid/operators/CMakeLists.txt"),
      AllOf(HasSubstr("USE_OP_ITSELF(shift_up)"), HasSubstr("USE_OP(triple)")));
  EXPECT_THAT(Read("phi/infermeta/CMakeLists.txt"),
              HasSubstr("shift_up_infermeta.cc"));
  EXPECT_THAT(Read("phi/api/yaml/legacy_api.yaml"),
              HasSubstr("\n- api : shift_up\n"));
  EXPECT_THAT(Read("phi/infermeta/multiary.h"),
              HasSubstr("shift_up_infermeta.h"));
  EXPECT_EQ(result.report.getAsObject()->getString("dialect"), "2.4");
  EXPECT_EQ(BuildAndRun(), "5.5 2.5 ");

  EXPECT_EQ(work_.Shell(kCommand + " undo " + kOperators).status, 0);
  EXPECT_EQ(work_.Snapshot("tree/paddle"), before);
}

TEST_F(ForkPorts, InPlaceOnlyTheForksOwnNamesAreWritten) {
  ASSERT_EQ(work_
                .Shell("grep -rl PD_REGISTER_KERNEL tree | xargs sed -i "
                       "s/PD_REGISTER_KERNEL/PT_REGISTER_KERNEL/g")
                .status,
            0);
  const HandEdit edit(work_ / "tree/paddle/phi/core/meta_tensor.h",
                      "void set_dims(", "void resize(");
  const Result result = Shift();
  EXPECT_THAT(result.output, HasSubstr("no member named 'set_dims'"));
  EXPECT_EQ(result.statuses.at("shift_up"), "partial");
  EXPECT_THAT(Read("phi/kernels/cpu/shift_kernel.cc"),
              HasSubstr("PT_REGISTER_KERNEL("));
  EXPECT_THAT(Read("fluid/operators/shift_op.cc"),
              HasSubstr("void InferShape"));
  EXPECT_THAT(Read("phi/api/yaml/legacy_api.yaml"), Not(HasSubstr("shift")));
}

TEST_F(ForkPorts, InPlaceANameThatItsPhiHasIsRefused) {
  WriteFile(work_ / "tree/paddle/phi/kernels/cpu/other.cc",
            "PD_REGISTER_UNARY_KERNEL(shift_up, Other)\n");
  const Result result = Shift({"--only", "kernel"});
  EXPECT_THAT(result.output, HasSubstr("already uses the name shift_up"));
  EXPECT_EQ(result.statuses.at("shift_up"), "refused");
  EXPECT_THAT(Read("phi/kernels/cpu/shift_kernel.cc"),
              AllOf(HasSubstr("shift_down"), Not(HasSubstr("ShiftUp"))));
}

TEST_F(ForkPorts, OutsideAForkFluidsTensorIsNotTakenForPhis) {
  WriteFile(
      work_ / "plain/op.cc",
      "#include \"paddle/fluid/framework/op_registry.h\"\n"
      "void Point(paddle::framework::Tensor*& to, phi::DenseTensor* from) { to "
      "= from; }\n"
      "REGISTER_OPERATOR(point, paddle::framework::OperatorWithKernel);\n");
  EXPECT_THAT(work_.Run({"port", "plain", "--in-place"}).output,
              HasSubstr("incompatible pointer types"));
}

TEST_F(ForkPorts, InPlaceTheOperatorsCanBeVerifiedFirst) {
  const Result result = Shift({"--verify"});
  ASSERT_EQ(result.status, 0) << result.output;
  EXPECT_EQ(result.statuses.at("shift_up"), "verified");
  EXPECT_EQ(BuildAndRun(), "5.5 2.5 ");
}

TEST_F(ForkPorts, InPlaceAnInferMetaDoesNotMoveAlone) {
  const auto before = work_.Snapshot("tree/paddle");
  EXPECT_THAT(Shift({"--only", "infermeta"}).output,
              HasSubstr("together with its kernel"));
  EXPECT_EQ(work_.Snapshot("tree/paddle"), before);
}

TEST_F(ForkPorts, InPlaceTheYamlOfPaddle23GetsWhatItsGeneratorsKnow) {
  const std::string folder = "tree/python/paddle/utils/code_gen/";
  fs::remove(work_ / "tree/paddle/phi/api/yaml/legacy_api.yaml");
  for (const char* file : {"api.yaml", "backward.yaml"})
    WriteFile(work_ / folder / file, "# entries\n");
  WriteFile(work_ / folder / "api_base.py", "types = ['int']\n");
  EXPECT_THAT(Shift().output, HasSubstr("the generators lack float"));
  ASSERT_EQ(work_.Shell(kCommand + " undo " + kOperators).status, 0);

  WriteFile(work_ / folder / "api_base.py", "types = ['float']\n");
  ASSERT_EQ(Shift().status, 0);
  EXPECT_THAT(work_.Read(folder + "api.yaml"),
              HasSubstr("\n- api : shift_up\n"));
}

}  // namespace
}  // namespace fluid2phi::test
