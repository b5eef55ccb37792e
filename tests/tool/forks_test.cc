// Rewrites a small tree that has a phi of its own, and builds it with nothing
// of ours. tests/golden/rewrites/ has the edits themselves.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr char kNames[] = "fluid/operators/names_op.cc";
constexpr char kShapes[] = "phi/tests/shapes_test.cc";

class Forks : public testing::Test {
 protected:
  void SetUp() override { work_.Copy(kSourceDir / "tests/data/fork", "tree"); }

  // What the program in that file prints.
  std::string BuildAndRun(const std::string& file) const {
    const Result result = work_.Shell(
        "mkdir -p generated && protoc -Itree --cpp_out=generated "
        "tree/paddle/fluid/framework/framework.proto && "
        "g++ -std=c++14 -Itree -Igenerated "
        "tree/paddle/p*/core/*.cc tree/paddle/p*/infermeta/*.cc tree/paddle/" +
        file + " -o program && ./program");
    EXPECT_EQ(result.status, 0) << result.output;
    return result.output;
  }

  std::string Read(const std::string& file) const {
    return work_.Read("tree/paddle/" + file);
  }

  Workspace work_;
};

TEST_F(Forks, ARewrittenForkBuildsAloneAndPrintsTheSame) {
  const std::string names = BuildAndRun(kNames);
  const std::string shapes = BuildAndRun(kShapes);
  const auto framework = work_.Snapshot("tree/paddle/fluid/framework");
  work_.Run({"rewrite", "tree", "--write"});
  EXPECT_THAT(Read(kNames), HasSubstr("phi::ReshapeToMatrix("));
  EXPECT_THAT(Read(kShapes), HasSubstr("FlattenInferMeta(x, &meta_out)"));
  EXPECT_EQ(work_.Snapshot("tree/paddle/fluid/framework"), framework);
  EXPECT_EQ(BuildAndRun(kNames), names);
  EXPECT_EQ(BuildAndRun(kShapes), shapes);
  EXPECT_EQ(work_.Run({"rewrite", "tree", "--check"}).status, 0);
}

TEST_F(Forks, ElementTypesThatStayInAFunctionBecomePhis) {
  const std::string file = "fluid/operators/types_op.cc";
  const std::string printed = BuildAndRun(file);
  const auto second_function = [&] {
    return Read(file).substr(Read(file).find("void Stays("));
  };
  const std::string stays = second_function();
  work_.Run({"rewrite", "tree/paddle/fluid/operators", "--write"});
  EXPECT_GT(Read(file).find("framework::"), Read(file).find("void Stays("));
  EXPECT_EQ(second_function(), stays);
  EXPECT_EQ(BuildAndRun(file), printed);
}

TEST_F(Forks, AForkThatSpellsPtenGetsPten) {
  ASSERT_EQ(work_
                .Shell("mv tree/paddle/phi tree/paddle/pten && find tree -type "
                       "f | xargs "
                       "sed -i 's/\\bphi\\b/pten/g'")
                .status,
            0);
  const std::string before = BuildAndRun(kNames);
  work_.Run({"rewrite", "tree/paddle/fluid/operators", "--write"});
  EXPECT_THAT(Read(kNames), AllOf(HasSubstr("pten::errors::InvalidArgument"),
                                  HasSubstr("\"paddle/pten/core/ddim.h\""),
                                  Not(HasSubstr("phi"))));
  EXPECT_EQ(BuildAndRun(kNames), before);
}

TEST_F(Forks, TheBuildsOwnSwitchesAreFollowed) {
  WriteFile(work_ / "sdk/a_vendors_sdk.h", "");
  work_.Run({"rewrite", "tree/paddle/fluid/operators", "--write", "--",
             "-DPADDLE_WITH_MKLDNN", "-isystem", "sdk"});
  EXPECT_THAT(Read(kNames), HasSubstr("const phi::Place vendors;"));
}

TEST_F(Forks, AFileThatOnlyBuildsWithASwitchIsReadWithIt) {
  WriteFile(work_ / "tree/paddle/fluid/platform/plug_in.h",
            "#ifdef PADDLE_WITH_CUSTOM_DEVICE\nstruct PlugIn {};\n#endif\n");
  WriteFile(work_ / "tree/paddle/fluid/operators/plugged_op.cc",
            "#include \"paddle/fluid/framework/op_registry.h\"\n"
            "#include \"paddle/fluid/platform/plug_in.h\"\n"
            "void Plug(PlugIn, paddle::platform::Place) {}\n");
  EXPECT_THAT(
      work_.Run({"rewrite", "tree/paddle/fluid/operators", "--write"}).output,
      Not(HasSubstr("does not parse:")));
  EXPECT_THAT(Read("fluid/operators/plugged_op.cc"),
              HasSubstr("(PlugIn, phi::Place)"));
}

TEST_F(Forks, ASwitchIsFoundFromTheTypeThatATemplateLacks) {
  WriteFile(work_ / "tree/paddle/fluid/platform/plug_in.h", R"(struct PlugIn;
template <typename T> struct Status {};
#ifdef PADDLE_WITH_CUSTOM_DEVICE
template <> struct Status<PlugIn> { static constexpr int kGood = 0; };
#endif
)");
  WriteFile(work_ / "tree/paddle/fluid/operators/plugged_op.cc",
            R"(#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/platform/plug_in.h"
int Plug(paddle::platform::Place) { return Status<PlugIn>::kGood; }
)");
  work_.Run({"rewrite", "tree/paddle/fluid/operators", "--write"});
  EXPECT_THAT(Read("fluid/operators/plugged_op.cc"),
              HasSubstr("Plug(phi::Place)"));
}

TEST_F(Forks, PhisMemoryFunctionsAreTakenOnlyIfTheyCallFluids) {
  WriteFile(work_ / "tree/paddle/phi/common/memory_utils.h",
            "#pragma once\nnamespace phi { namespace memory_utils {\n"
            "void Copy(int to, int from);\n} }\n");
  WriteFile(work_ / "tree/paddle/fluid/memory/memcpy.h",
            "#pragma once\nnamespace paddle { namespace memory {\n"
            "void Copy(int to, int from);\n} }\n");
  const fs::path registry = work_ / "tree/paddle/fluid/framework/op_registry.h";
  WriteFile(registry,
            ReadFile(registry) + "#include \"paddle/fluid/memory/memcpy.h\"\n");
  WriteFile(work_ / "tree/paddle/fluid/operators/copy_op.cc",
            "#include \"paddle/fluid/framework/op_registry.h\"\n"
            "void Move() { paddle::memory::Copy(1, 2); }\n");
  const auto is_changed_with = [this](const std::string& function) {
    WriteFile(work_ / "tree/paddle/fluid/platform/init.cc",
              "void Init(Table* table) { table->copy = " + function + "; }\n");
    return StringRef(
               work_.Run({"rewrite", "tree/paddle/fluid/operators"}).output)
        .contains("phi::memory_utils::Copy(1, 2)");
  };
  EXPECT_TRUE(is_changed_with("paddle::memory::Copy"));
  EXPECT_FALSE(is_changed_with("paddle::memory::CopySlowly"));
}

TEST_F(Forks, KernelsThatOnlyNvccAcceptsAreRead) {
  std::string checks;
  for (int each = 0; each < 50; ++each) checks += "  ENFORCE(*x > 0);\n";
  WriteFile(
      work_ / "tree/paddle/fluid/operators/checked_op.cu",
      StrCat("#include \"paddle/fluid/framework/op_registry.h\"\n"
             "#ifdef __CUDA_ARCH__\n#define ENFORCE(c) if (!(c)) __trap()\n"
             "#else\n#define ENFORCE(c) if (!(c)) throw 1\n#endif\n"
             "__global__ void Check(int* x) {\n",
             checks,
             "#pragma unroll\n  *x = 0;\n"
             "  asm(\"add.s32 %0, %1, %2;\" : \"=r\"(*x) : \"r\"(1) "
             "\"r\"(2));\n}\n"
             "void Launch(paddle::platform::Place) {}\n"));
  const Result result =
      work_.Run({"rewrite", "tree/paddle/fluid/operators", "--write"});
  EXPECT_THAT(Read("fluid/operators/checked_op.cu"),
              HasSubstr("Launch(phi::Place)"))
      << result.output;
}

TEST_F(Forks, ScanCountsWhatRewriteConverts) {
  const auto rules = [this](const char* command) {
    const Result result = work_.Run(
        {command, "tree/paddle/phi/infermeta", "tree/paddle/phi/tests"});
    return *result.report.getAsObject()->getArray("rules");
  };
  ASSERT_FALSE(rules("scan").empty());
  EXPECT_EQ(rules("scan"), rules("rewrite"));
}

TEST_F(Forks, WhatWouldNotCompileThereIsRefused) {
  WriteFile(work_ / "other/op.cc", "");
  EXPECT_THAT(work_.Run({"rewrite", "tree", "other", "--write"}).output,
              HasSubstr("give them in two runs"));

  const HandEdit edit(work_ / "tree/paddle/fluid/framework/op_registry.h",
                      "#ifdef PADDLE_WITH_MKLDNN", "#if 1");
  EXPECT_THAT(work_.Run({"rewrite", "tree", "--write"}).output,
              AllOf(HasSubstr("own headers do not parse"),
                    HasSubstr("a_vendors_sdk.h")));
  EXPECT_THAT(work_.Run({"scan", "tree/paddle/phi/infermeta"}).output,
              HasSubstr("no uses are counted"));
  EXPECT_EQ(work_.Read("tree/paddle/" + std::string(kNames)),
            ReadFile(kSourceDir / "tests/data/fork/paddle" / kNames));
}

}  // namespace
}  // namespace fluid2phi::test
