// `rewrite` on trees as people keep them: nobody loses code.
#include "absl/strings/str_replace.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr char kRegistry[] =
    "#include \"paddle/fluid/framework/op_registry.h\"\n";

std::string Shapes(const std::string& name) {
  return kRegistry +
         ("int " + name +
          "() { return paddle::framework::make_ddim({1}).size(); }\n");
}

class RewriteTrees : public testing::Test {
 protected:
  void Put(const std::string& file, const std::string& text) const {
    WriteFile(work_ / file, text);
  }
  bool IsRewritten(const std::string& file) const {
    return work_.Read(file).find("common::make_ddim") != std::string::npos;
  }

  Workspace work_;
};

TEST_F(RewriteTrees, UntouchedBytesModesAndLinksStay) {
  const std::string file = "my 算子/形状 op.cc";
  const std::string before =
      "\xEF\xBB\xBF// \xd0\xce\xd7\xb4\r\n#include "
      "\"paddle/fluid/framework/op_registry.h\"\r\n\r\n"
      "void F(const paddle::framework::ExecutionContext& ctx) "
      "{\r\n\tphi::DenseTensor* x = nullptr;  \r\n"
      "\tctx.Output<paddle::framework::Tensor>(\"Y\")->mutable_data<int>(ctx."
      "GetPlace());\r\n}";
  Put(file, before);
  fs::permissions(work_ / file, fs::perms(0750));
  fs::create_symlink("形状 op.cc", work_ / "my 算子/link.cc");
  ASSERT_EQ(work_.Run({"rewrite", "my 算子", "--write"}).status, 0);
  EXPECT_EQ(work_.Read(file),
            absl::StrReplaceAll(
                before,
                {{"op_registry.h\"\r\n",
                  "op_registry.h\"\r\n#include "
                  "\"paddle/phi/core/dense_tensor.h\"\r\n#include "
                  "\"paddle/phi/core/device_context.h\"\r\n"},
                 {"ctx) {\r\n",
                  "ctx) {\r\n\tconst phi::DeviceContext& dev_ctx = "
                  "ctx.device_context();\r\n"},
                 {"ctx.Output<paddle::framework::Tensor>(\"Y\")->mutable_data<"
                  "int>(ctx.GetPlace())",
                  "dev_ctx.Alloc<int>(ctx.Output<phi::DenseTensor>(\"Y\"))"}}));
  EXPECT_EQ(fs::status(work_ / file).permissions(), fs::perms(0750));
  EXPECT_TRUE(fs::is_symlink(work_ / "my 算子/link.cc"));

  ASSERT_EQ(work_.Shell(kCommand + " undo").status, 0);
  EXPECT_EQ(work_.Read(file), before);
}

TEST_F(RewriteTrees, UndoRefusesToDestroyALaterEdit) {
  Put("tree/a.cc", Shapes("A"));
  EXPECT_EQ(work_.Run({"rewrite", "tree", "--check"}).status, 1);
  EXPECT_FALSE(IsRewritten("tree/a.cc"));
  ASSERT_EQ(work_.Run({"rewrite", "tree", "--write"}).status, 0);
  const std::string edited = work_.Read("tree/a.cc") + "// mine\n";
  Put("tree/a.cc", edited);
  EXPECT_EQ(work_.Shell(kCommand + " undo").status, 1);
  EXPECT_EQ(work_.Read("tree/a.cc"), edited);
}

TEST_F(RewriteTrees, TwoRunsAtOnceWriteOnce) {
  const std::string before = Shapes("A");
  Put("tree/a.cc", before);
  const std::string run = kCommand + " rewrite tree --write";
  ASSERT_EQ(work_.Shell(run + " & " + run + " && wait $!").status, 0);
  EXPECT_TRUE(IsRewritten("tree/a.cc"));
  ASSERT_EQ(work_.Shell(kCommand + " undo").status, 0);
  EXPECT_EQ(work_.Read("tree/a.cc"), before);
}

TEST_F(RewriteTrees, FilesOutsideThePathsAreNotEditedAndStillCompile) {
  Put("operators/given/a.h",
      kRegistry +
          std::string("void Fill(std::vector<paddle::framework::Tensor>* "
                      "list);\ninline int Own(const paddle::framework::Tensor& "
                      "x) { return x.numel(); }\n"));
  Put("operators/other/b.cc",
      "#include \"../given/a.h\"\nvoid "
      "Fill(std::vector<paddle::framework::Tensor>* list) { Own(list->at(0)); "
      "}\n");
  Put("elsewhere/c.cc", Shapes("C"));
  fs::create_symlink(work_ / "elsewhere/c.cc", work_ / "operators/given/c.cc");
  const std::string other = work_.Read("operators/other/b.cc");

  Result result = work_.Run({"rewrite", "operators/given", "--write"});
  EXPECT_THAT(work_.Read("operators/given/a.h"),
              HasSubstr("Fill(std::vector<paddle::framework::Tensor>* list)"));
  EXPECT_THAT(work_.Read("operators/given/a.h"),
              HasSubstr("Own(const phi::DenseTensor& x)"));
  EXPECT_THAT(result.diagnostics[""], testing::Contains("outside-paths"));
  EXPECT_EQ(work_.Read("operators/other/b.cc"), other);
  EXPECT_FALSE(IsRewritten("elsewhere/c.cc"));
  EXPECT_EQ(result.outcomes.at("c.cc"), "skipped");
}

TEST_F(RewriteTrees, AFileThatDoesNotParseKeepsWhatItMayNeed) {
  Put("tree/half.h",
      kRegistry +
          std::string("template <typename T> struct Sum { using Type = T; "
                      "};\ntemplate <> struct Sum<paddle::platform::float16> { "
                      "using Type = float; };\n"));
  Put("tree/vendor.cc",
      "#include <vendor_sdk.h>\n#include "
      "\"half.h\"\nSum<paddle::platform::float16>::Type total;\n");
  Result result = work_.Run({"rewrite", "tree", "--write"});
  EXPECT_EQ(result.outcomes.at("vendor.cc"), "failed");
  EXPECT_THAT(work_.Read("tree/half.h"),
              HasSubstr("Sum<paddle::platform::float16>"));

  Put("tree/.fluid2phi.yaml", "exclude: [vendor*]\n");
  result = work_.Run({"rewrite", "tree", "--write"});
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(work_.Read("tree/half.h"), HasSubstr("Sum<phi::dtype::float16>"));
}

TEST_F(RewriteTrees,
       WithDevicesNothingIsKeptForAFileThatTheRuntimeCannotBuild) {
  Put("tree/half.h", kRegistry + std::string(R"(
template <typename T> struct Sum { using Type = T; };
template <> struct Sum<paddle::platform::float16> { using Type = float; };
)"));
  Put("old/paddle/fluid/framework/executor.h", "#include <ThreadPool.h>\n");
  const auto is_kept_by = [this](const std::string& start,
                                 const std::string& devices = "cpu,gpu") {
    Put("tree/user.cc", "#include \"half.h\"\n" + start +
                            "\nSum<paddle::platform::float16>::Type total;\n");
    std::vector<std::string> command = {"rewrite", "tree", "-I", "old"};
    if (!devices.empty()) command.insert(command.end(), {"--devices", devices});
    const Result result = work_.Run(command);
    EXPECT_EQ(result.outcomes.at("user.cc"), "failed") << start;
    return result.output.find("Sum<phi::dtype::float16>") == std::string::npos;
  };
  for (const char* start :
       {"#include \"paddle/fluid/framework/executor.h\"",
        "#include \"paddle/fluid/platform/nccl_helper.h\"",
        "#include <dgc/dgc.h>", "ncclComm_t peers;",
        "auto* levels = paddle::framework::LoD()[0].CUDAData(phi::GPUPlace());",
        "void Start() { paddle::platform::SetAllowTF32Cudnn(false); }"}) {
    EXPECT_FALSE(is_kept_by(start)) << start;
    EXPECT_TRUE(is_kept_by(start, "")) << start;
  }
  // Its owner's build may have these.
  EXPECT_TRUE(is_kept_by("#include <vendor_sdk.h>"));
  EXPECT_TRUE(is_kept_by("#include \"paddle/fluid/platform/fast_divmod.h\""));
  EXPECT_TRUE(is_kept_by(R"(#ifdef PADDLE_WITH_PSCORE
#include "paddle/fluid/framework/executor.h"
#endif
int size = FROM_A_FLAG;)"));
}

TEST_F(RewriteTrees, BranchesOfPaddlesSwitchesChangeIfTheyParse) {
  // As in fluid, the file does not include NCCL's declarations itself.
  Put("old/paddle/fluid/platform/dynload/nccl.h", "struct ncclComm;\n");
  Put("tree/peers.cc", StrCat(kRegistry, R"(#include "boost/variant.hpp"
#ifdef PADDLE_WITH_NCCL
int Peers(ncclComm*) { return paddle::framework::make_ddim({2}).size(); }
#endif
#ifdef PADDLE_WITH_MKLDNN
#include "a_vendors_sdk.h"
int Vendors() { return paddle::framework::make_ddim({3}).size(); }
#endif
)"));
  work_.Run({"rewrite", "tree", "-I", "old", "--write"});
  EXPECT_THAT(work_.Read("tree/peers.cc"),
              testing::AllOf(HasSubstr("common::make_ddim({2})"),
                             HasSubstr("framework::make_ddim({3})")));
}

TEST_F(RewriteTrees, ABranchForMklIsReadWithTheTreesLoaderAndNoOpenBlas) {
  Put("old/mkl.h", "enum CBLAS_TRANSPOSE { kAsMklHasIt };\n");
  Put("old/paddle/fluid/platform/dynload/mklml.h", "#include <mkl.h>\n");
  Put("tree/gemm.cc", StrCat(kRegistry, R"(#ifdef PADDLE_WITH_MKLML
#include "paddle/fluid/platform/dynload/mklml.h"
int Packed() { return paddle::framework::make_ddim({kAsMklHasIt}).size(); }
#endif
#ifdef PADDLE_USE_OPENBLAS
#include <cblas.h>
#endif
)"));
  work_.Run({"rewrite", "tree", "-I", "old", "--write"});
  EXPECT_THAT(work_.Read("tree/gemm.cc"), HasSubstr("common::make_ddim("));
}

TEST_F(RewriteTrees, AChangeInALibrarysFolderOutdatesTheCache) {
  Put("library/deep/other.h", "");
  Put("tree/user.cc", StrCat(kRegistry, R"(#include <deep/rank.h>
int Rank() { return paddle::framework::make_ddim({kRank}).size(); }
)"));
  const auto rewrite = [this] {
    return work_.Shell(StrCat(kCommand, " rewrite tree -- -isystem library"))
        .output;
  };
  EXPECT_THAT(rewrite(), HasSubstr("'deep/rank.h' file not found"));
  Put("library/deep/rank.h", "constexpr int kRank = 2;\n");
  EXPECT_THAT(rewrite(), HasSubstr("common::make_ddim({kRank})"));
  Put("library/deep/rank.h", "");
  EXPECT_THAT(rewrite(), HasSubstr("undeclared identifier 'kRank'"));
}

TEST_F(RewriteTrees, AFileThatNeedsASwitchForATraitChanges) {
  Put("tree/status.h", R"(typedef enum { kFine } peerResult_t;
template <typename T> struct Status {};
#ifdef PADDLE_WITH_GLOO
template <> struct Status<peerResult_t> { static const int kSuccess = 0; };
#endif
)");
  Put("tree/peers.cc", StrCat(kRegistry, R"(#include "status.h"
int success = Status<peerResult_t>::kSuccess;
int Peers() { return paddle::framework::make_ddim({2}).size(); }
)"));
  work_.Run({"rewrite", "tree", "--write"});
  EXPECT_THAT(work_.Read("tree/peers.cc"), HasSubstr("common::make_ddim({2})"));
}

TEST_F(RewriteTrees, AHeaderThatNoFileIncludesIsReadAsCudaIfItUsesThrust) {
  Put("tree/scan.h", StrCat(kRegistry, R"(#include <thrust/device_ptr.h>
#ifdef PADDLE_WITH_CUDA
constexpr int kThreads = 32;
#endif
__global__ void Fill(float* out) { out[threadIdx.x] = kThreads; }
inline int Rank() { return paddle::framework::make_ddim({2}).size(); }
)"));
  work_.Run({"rewrite", "tree", "--write"});
  EXPECT_THAT(work_.Read("tree/scan.h"), HasSubstr("common::make_ddim({2})"));
}

TEST_F(RewriteTrees, WithDevicesNothingIsKeptForAnOldCudaOrCudnn) {
  Put("tree/half.h", kRegistry + std::string(R"(
template <typename T> struct Sum { using Type = T; };
template <> struct Sum<paddle::platform::float16> { using Type = float; };
)"));
  const auto is_kept_unless = [this](const std::string& condition) {
    Put("tree/user.cc", R"(#include "half.h"
#define CUDA_VERSION 13000
#define CUDNN_VERSION 90000
#define CUDNN_VERSION_MIN(major, minor, patch) 1
#if )" + condition + R"(
#else
Sum<paddle::platform::float16>::Type total;
#endif
)");
    return work_.Run({"rewrite", "tree", "--devices", "cpu,gpu"})
               .output.find("Sum<phi::dtype::float16>") == std::string::npos;
  };
  EXPECT_FALSE(is_kept_unless("CUDA_VERSION >= 10020"));
  EXPECT_TRUE(is_kept_unless("CUDA_VERSION >= 11020"));
  EXPECT_FALSE(is_kept_unless("CUDNN_VERSION >= 7401"));
  EXPECT_TRUE(is_kept_unless("CUDNN_VERSION >= 8200"));
  EXPECT_FALSE(is_kept_unless("CUDNN_VERSION_MIN(8, 1, 0)"));
  EXPECT_TRUE(is_kept_unless("CUDNN_VERSION_MIN(8, 1, 1)"));
}

TEST_F(RewriteTrees, ATemplatesOwnAliasIsOnlyKeptForCodeThatSpellsItsType) {
  Put("tree/base.h", kRegistry + std::string(R"(
template <typename T> struct Base { using Element = T; };
inline Base<paddle::platform::float16>::Element Half() { return {}; }
)"));
  const auto is_kept_by = [this](const std::string& type) {
    Put("tree/user.cc", "#include <vendor_sdk.h>\n#include \"base.h\"\nBase<" +
                            type + ">::Element value;\n");
    return work_.Run({"rewrite", "tree"})
               .output.find("Base<phi::dtype::float16>") == std::string::npos;
  };
  EXPECT_TRUE(is_kept_by("paddle::platform::float16"));
  EXPECT_FALSE(is_kept_by("float"));
}

TEST_F(RewriteTrees, AnAliasIsOnlyKeptForHeadersThatComeAfterIt) {
  Put("tree/vendor.h", "#pragma once\n#ifdef VENDOR\nTensor* spare;\n#endif\n");
  const std::string header = "#include \"vendor.h\"\n";
  const std::string alias = "using Tensor = paddle::framework::Tensor;\n";
  const auto keeps_alias = [&](const std::string& text) {
    Put("tree/user.cc", kRegistry + text);
    work_.Run({"rewrite", "tree", "--write"});
    return work_.Read("tree/user.cc").find(alias) != std::string::npos;
  };
  EXPECT_TRUE(keeps_alias(alias + header));
  EXPECT_FALSE(keeps_alias(header + alias));
}

TEST_F(RewriteTrees, AnUnseenBranchKeepsOnlyTheSpecialisationsThatItCanReach) {
  Put("tree/fill.h", kRegistry + std::string(R"(
template <typename Context> struct Fill {};
template <> struct Fill<paddle::platform::CPUDeviceContext> { int speed; };
template <typename Context> int Clear(const Context&) { return sizeof(Fill<Context>); }
)"));
  // This one is not in sight of the branch.
  Put("tree/other.cc", R"(#include "fill.h"
template <typename Context> int Sum() { return sizeof(Fill<Context>); }
)");
  const auto is_kept_by = [this](const std::string& statement) {
    Put("tree/user.cc", R"(#include "fill.h"
#ifdef VENDOR
void Run(const paddle::platform::CPUDeviceContext& context) { )" +
                            statement + "; }\n#endif\n");
    return work_.Run({"rewrite", "tree"})
               .output.find("Fill<phi::CPUContext>") == std::string::npos;
  };
  EXPECT_TRUE(is_kept_by("Clear(context)"));
  EXPECT_FALSE(is_kept_by("context.Wait()"));
  EXPECT_FALSE(is_kept_by("vendor::Sum(context)"));
}

TEST_F(RewriteTrees, AHalfThatAnInitializerRoundsStaysOnlyInAProgram) {
  Put("tree/third.cc", kRegistry + std::string(R"(
struct Third { paddle::platform::float16 value = paddle::platform::float16(0.3f); };
)"));
  EXPECT_THAT(work_.Run({"rewrite", "tree"}).output,
              HasSubstr("phi::dtype::float16"));
  Put("tree/main.cc", "int main() { return 0; }\n");
  EXPECT_THAT(work_.Run({"rewrite", "tree"}).output,
              Not(HasSubstr("phi::dtype::float16")));
}

TEST_F(RewriteTrees, ACrashAHangAndEachLimitCostOneFile) {
  Put("tree/good.cc", Shapes("Good"));
  Put("tree/crash.cc", "#pragma clang __debug parser_crash\n");
  Put("tree/huge.cc", std::string(9 << 20, '\n'));
  Put("tree/hang.cc", "#include \"pipe\"\n");
  ASSERT_EQ(work_.Shell("mkfifo tree/pipe").status, 0);
  std::string doubling = "#define M0 \"" + std::string(60000, 'x') + "\",\n";
  for (int i = 1; i <= 40; ++i)
    doubling += absl::StrReplaceAll(
        "#define M@ M< M<\n",
        {{"@", std::to_string(i)}, {"<", std::to_string(i - 1)}});
  Put("tree/memory.cc", doubling + "const char* all[] = {M40};\n");

  const Result result = work_.Run(
      {"rewrite", "tree", "--write", "--timeout", "15", "--memory", "400"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.outcomes,
            (std::map<std::string, std::string>{{"good.cc", "changed"},
                                                {"crash.cc", "failed"},
                                                {"huge.cc", "failed"},
                                                {"hang.cc", "failed"},
                                                {"memory.cc", "failed"}}));
  for (const char* cause :
       {"the parser crashed", "larger than the limit of 8 MB",
        "more than 15 seconds", "more than 400 MB"})
    EXPECT_THAT(result.output, HasSubstr(cause));
}

// The rules and the settings as they were first released.
TEST_F(RewriteTrees, UsersRulesAndSettingsApply) {
  Put("tree/.fluid2phi.yaml",
      "\xEF\xBB\xBFversion: 1\r\n# \xc9\xe8\xd6\xc3\r\ninclude_dirs: "
      "[../sdk]\r\ndefines: [ON=1]\r\nrules: [rules.yaml]\r\ndevices: "
      "[cpu]\r\n");
  Put("tree/rules.yaml", R"(version: 1
renames:
  - {from: old::Limit, to: fresh::Bound, include: fresh.h}
calls:
  - {from: old::Scale, arguments: 2, to: $1 * $0}
  - {from: old::Square, arguments: 1, to: $0 * $0}
  - {from: old::Box::Size, arguments: 0, to: $this.size}
)");
  Put("sdk/old.h",
      "namespace old { int Limit(); int Scale(int, int); int Square(int); "
      "struct Box { int Size(); int size; }; }\n");
  Put("sdk/fresh.h", "namespace fresh { int Bound(); }\n");
  Put("tree/a.cc",
      "#include \"old.h\"\nusing namespace old;\n#if ON\nint A(int n, Box* "
      "box) { return 1 / Scale(n + 1, Limit()) + box->Size(); }\n#endif\nint "
      "B(int n) { return Square(n++); }\n");
  const Result result = work_.Run({"rewrite", "tree", "--write"});
  EXPECT_EQ(
      work_.Read("tree/a.cc"),
      "#include \"old.h\"\n#include \"fresh.h\"\nusing namespace old;\n#if "
      "ON\nint A(int n, Box* box) { return 1 / (fresh::Bound() * (n + 1)) + "
      "box->size; }\n#endif\nint B(int n) { return Square(n++); }\n");
  EXPECT_THAT(result.output,
              HasSubstr("repeat or drop an operand that has side effects"));
}

TEST_F(RewriteTrees, ARuleThatDoesNotCompileIsTakenBackWhereItFails) {
  Put("rules.yaml", "renames: [{from: Old, to: New}]\n");
  Put("tree/a.cc",
      "int Old(int); int Old(const char*); int New(int);\nint A() { return "
      "Old(1); }\nint B() { return Old(\"\"); }\n");
  const Result result =
      work_.Run({"rewrite", "tree", "--write", "--rules", "rules.yaml"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(work_.Read("tree/a.cc"),
              HasSubstr("return New(1); }\nint B() { return Old(\"\"); }"));
  EXPECT_THAT(result.output, HasSubstr("[rewrite-fails-check]"));
}

TEST_F(RewriteTrees, AUseThatWouldTakeManyAlongIsTakenBackLast) {
  Put("rules.yaml", "renames: [{from: Old, to: Missing}]\n");
  std::string text =
      "#include \"paddle/fluid/framework/tensor.h\"\n"
      "namespace fw = paddle::framework;\nint Old(int);\n"
      "int Rank0(fw::DDim* shape) {\n"
      "  fw::DDim* same = shape + Old(0);\n  return same->size();\n}\n";
  // Each function hands its pointer on, so all of them change, or none.
  for (int i = 1; i <= 300; ++i)
    text += StrCat("int Rank", i, "(fw::DDim* shape) { return Rank", i - 1,
                   "(shape); }\n");
  Put("tree/a.cc", text);
  work_.Run({"rewrite", "tree", "--write", "--rules", "rules.yaml"});
  EXPECT_THAT(work_.Read("tree/a.cc"),
              HasSubstr("common::DDim* same = shape + Old(0);"));
}

TEST_F(RewriteTrees, AMissingHeaderCostsOnlyTheUsesThatNeedIt) {
  Put("rules.yaml", "renames: [{from: Old, to: New, include: nowhere.h}]\n");
  Put("tree/a.cc", Shapes("A") + "int Old();\nint B() { return Old(); }\n");
  work_.Run({"rewrite", "tree", "--write", "--rules", "rules.yaml"});
  EXPECT_TRUE(IsRewritten("tree/a.cc"));
  EXPECT_THAT(work_.Read("tree/a.cc"), HasSubstr("return Old();"));
}

TEST_F(RewriteTrees, BadRulesSettingsAndFlagsAreNamed) {
  Put("tree/a.cc", Shapes("A"));
  const auto expect_error = [this](const std::vector<std::string>& arguments,
                                   const std::string& message) {
    const Result result = work_.Run(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.output, HasSubstr(message));
  };
  for (const auto& [rules, message] : std::map<std::string, std::string>{
           {"renames:\n  - {from: a, too: b}\n", "rules.yaml:2: "},
           {"renames: [{from: a}]", "`to` must be one line"},
           {"calls: [{from: a, refusal: no}]", "with `only: port`"},
           {"calls: [{from: a, arguments: 1, to: 'b($copy_context)'}]",
            "`arguments` must be larger"},
           {"version: 2\n", "needs a newer fluid2phi"},
           {"calls: [{from: f, to: g($1), arguments: 1}]", "`to` uses $1"},
           {"renames: [{from: f, to: g, include: \"a\\nb\"}]",
            "`include` must be"}}) {
    Put("rules.yaml", rules);
    expect_error({"rewrite", "tree", "--rules", "rules.yaml"}, message);
  }
  expect_error({"rewrite", "tree", "--rules", "gone.yaml"},
               "cannot read gone.yaml");
  expect_error({"rewrite", "tree", "--devices", "cpu,tpu"}, "not 'tpu'");
  expect_error({"rewrite", "tree", "--write", "--check"}, "exclude each other");
  expect_error({"scan", "tree", "--report", "r.txt"}, "must end in .json");
  Put("tree/.fluid2phi.yaml", "includes: [x]\n");
  expect_error({"scan", "tree"}, ".fluid2phi.yaml:1: unknown key 'includes'");
  EXPECT_THAT(work_.Read("tree/a.cc"), Not(HasSubstr("common::")));
}

TEST_F(RewriteTrees, TheCompileDatabaseGivesIncludesAndDefines) {
  Put("sdk/on.h", "#define ON FROM_FLAG\n");
  Put("tree/a.cc", "#include <on.h>\n#if ON\n" + Shapes("A") + "#endif\n");
  Put("build/compile_commands.json",
      R"([{"directory": ")" + (work_ / "build").string() +
          R"(", "file": "../tree/a.cc", "command": "c++ -I../sdk -DFROM_FLAG=1 -c ../tree/a.cc"}])");
  ASSERT_EQ(work_.Run({"rewrite", "tree", "--write", "-p", "build"}).status, 0);
  EXPECT_TRUE(IsRewritten("tree/a.cc"));
}

}  // namespace
}  // namespace fluid2phi::test
