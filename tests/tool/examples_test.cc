// The main job on examples/, and faults planted in its result.
#include <regex>

#include "base/json_file.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::ContainsRegex;
using testing::Each;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

const std::vector<std::string> kPortAndVerify = {"port", "examples", "-o",
                                                 "out", "--verify"};

// Emulating the CUDA kernels again would only take time.
const std::vector<std::string> kVerifyOnCpu = {"verify", "out", "--backend",
                                               "cpu"};

class Examples : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    work_->Copy(kSourceDir / "examples", "examples");
    ported_ = work_->Run(kPortAndVerify);
  }
  static void TearDownTestSuite() { work_.reset(); }

  static Result VerifyWith(const std::string& file, const std::string& from,
                           const std::string& to, const std::string& op,
                           const std::string& environment = "") {
    const HandEdit edit(*work_ / "out" / file, from, to);
    return work_->Run({"verify", "out", "--op", op, "--gpu", "real"},
                      environment);
  }

  static void ExpectMismatch(const Result& result, const std::string& op,
                             const std::string& difference) {
    EXPECT_EQ(result.status, 1) << result.output;
    EXPECT_EQ(result.statuses.at(op), "mismatch");
    EXPECT_THAT(result.output, ContainsRegex(difference));
  }

  static inline std::unique_ptr<Workspace> work_;
  static inline Result ported_;
};

constexpr char kFirstElement[] =
    "first differing element \\[[0-9, ]+\\]: original .+, port .+";

TEST_F(Examples, AllVerifyOnTheCpuAndPortForTheGpu) {
  EXPECT_EQ(ported_.status, 0) << ported_.output;
  EXPECT_EQ(ported_.statuses.size(), 5);
  EXPECT_THAT(ported_.statuses, Each(Pair(testing::_, "verified")));
  for (const char* op : {"row_peak", "soft_clip", "soft_clip_grad"})
    EXPECT_EQ(ported_.Backend(op, "gpu").getString("status"), "verified");
  const llvm::json::Object& against_cpu =
      *ported_.Backend("soft_clip", "gpu").getObject("against_cpu");
  EXPECT_GT(against_cpu.getInteger("cases"), 0);
  EXPECT_EQ(against_cpu.getInteger("differing"), 0);
  EXPECT_THAT(ported_.output, HasSubstr("verify [5/5]"));
  EXPECT_THAT(ported_.output, HasSubstr("5 operators: 5 verified"));
}

TEST_F(Examples, TheReportSaysWhichLibrariesRanAndWhere) {
  const llvm::json::Object& cpu = ported_.Backend("row_peak", "cpu");
  EXPECT_GE(cpu.getInteger("cases"), 200);
  EXPECT_EQ(*cpu.getArray("dtypes"),
            (llvm::json::Array{"float32", "float64", "int32"}));
  const llvm::json::Object& ran = *cpu.getObject("ran");
  EXPECT_EQ(ran.getString("place"), "cpu");
  EXPECT_THAT(ran.getString("original")->str(),
              HasSubstr("/liboriginal_row_peak"));
  EXPECT_TRUE(ran.getString("port")->ends_with("libport.so"));
}

TEST_F(Examples, TheInputIsUntouched) {
  const Workspace clean;
  clean.Copy(kSourceDir / "examples", "examples");
  EXPECT_EQ(work_->Snapshot("examples"), clean.Snapshot("examples"));
}

TEST_F(Examples, ThePortIsPhiAloneAndKeepsTheAuthorsWords) {
  for (const auto& [path, text] : work_->Snapshot("out")) {
    if (path.rfind("kernels/", 0) != 0 && path.rfind("infermeta/", 0) != 0)
      continue;
    EXPECT_THAT(
        text,
        Not(ContainsRegex(
            "paddle/"
            "fluid|framework::|platform::|ExecutionContext|mutable_data")))
        << path;
    EXPECT_THAT(text, testing::StartsWith("// Example operators for fluid2phi"))
        << path;
  }
  EXPECT_THAT(work_->Read("out/kernels/impl/soft_clip_kernel_impl.h"),
              HasSubstr(R"(
                    const paddle::optional<phi::DenseTensor>& gain,
                    float limit,
                    phi::DenseTensor* out) {
  // The gain repeats along the last axis.
  const int64_t width = x.dims()[x.dims().size() - 1];)"));
  const std::string kernel = work_->Read("out/kernels/cpu/row_peak_kernel.cc");
  EXPECT_THAT(kernel,
              HasSubstr("// Of equal values, the leftmost wins.\ntemplate "
                        "<typename T, typename Context>"));
  EXPECT_THAT(
      kernel,
      HasSubstr("kernel->OutputAt(1).SetDataType(phi::DataType::INT64);"));
  EXPECT_THAT(work_->Read("out/ops.yaml"),
              HasSubstr("args : (Tensor x, Tensor gain, float limit = 1.0)"));
  EXPECT_THAT(
      work_->Read("out/backward.yaml"),
      HasSubstr(
          "forward : sequence_decay (Tensor x, float rate) -> Tensor(out)"));
  EXPECT_THAT(work_->Read("out/op_compat.yaml"), HasSubstr("gain : Gain"));
}

TEST_F(Examples, ThePortBuildsOnItsOwnWithoutTheLegacyRuntime) {
  const Result built = work_->Shell(
      "cmake -S out -B alone -G Ninja && ninja -C alone && ldd "
      "alone/libout_port.so | grep fluid2phi_");
  EXPECT_EQ(built.status, 0) << built.output;
  EXPECT_THAT(built.output, HasSubstr("libfluid2phi_phi.so"));
  EXPECT_THAT(built.output, Not(HasSubstr("libfluid2phi_legacy.so")));
}

TEST_F(Examples, OneSeedGivesOneResultAndFewCasesDoNotVerify) {
  const std::vector<std::string> command = {"verify",         "out",    "--op",
                                            "sequence_decay", "--seed", "7",
                                            "--cases",        "19"};
  const Result first = work_->Run(command);
  EXPECT_EQ(first.status, 1);
  EXPECT_THAT(first.statuses,
              testing::ElementsAre(Pair("sequence_decay", "ported"),
                                   Pair("sequence_decay_grad", "ported")));
  // All but the measured times.
  const auto text = [](const Result& result) {
    return std::regex_replace(llvm::formatv("{0}", result.report).str(),
                              std::regex("\"(time_ratio|seconds)\":[^,}]*"),
                              "");
  };
  EXPECT_EQ(text(first), text(work_->Run(command)));
}

TEST_F(Examples, AChangedConstantInAKernelIsFoundAndCanBeReplayed) {
  const std::vector<std::string> replay = {"verify", "out", "--replay",
                                           "out/mismatches/soft_clip.cpu.json"};
  {
    const HandEdit edit(*work_ / "out/kernels/impl/soft_clip_kernel_impl.h",
                        "static_cast<T>(limit)",
                        "static_cast<T>(limit * 1.00001)");
    const Result result = work_->Run(kVerifyOnCpu);
    ExpectMismatch(result, "soft_clip", kFirstElement);
    EXPECT_EQ(result.statuses.at("soft_clip_grad"), "verified");
    ExpectMismatch(work_->Run(replay), "soft_clip", kFirstElement);
  }
  EXPECT_EQ(work_->Run(replay).status, 0);
}

TEST_F(Examples, AWrongDescriptionIsFound) {
  ExpectMismatch(VerifyWith("infermeta/soft_clip_infermeta.cc",
                            "out->share_lod(x);", "", "soft_clip"),
                 "soft_clip", "output Out, LoD");
  ExpectMismatch(VerifyWith("infermeta/soft_clip_infermeta.cc",
                            "if (x.is_dense()) out->set_layout(x.layout());",
                            "", "soft_clip"),
                 "soft_clip", "output Out, layout");
  ExpectMismatch(
      VerifyWith("infermeta/row_peak_infermeta.cc",
                 "column->set_dtype(phi::DataType::INT64);", "", "row_peak"),
      "row_peak", "after InferMeta alone, output Column, dtype");
}

TEST_F(Examples, ADroppedTypeALostCheckACrashAndAHangAreFound) {
  const std::string kernel = "kernels/cpu/row_peak_kernel.cc";
  ExpectMismatch(VerifyWith(kernel, "double, int", "double", "row_peak"),
                 "row_peak",
                 "registered types|no phi kernel row_peak for cpu/int32");
  ExpectMismatch(
      VerifyWith(kernel, "row < x.dims()[0]", "row <= x.dims()[0]", "row_peak"),
      "row_peak", "the port crashes");
  ExpectMismatch(
      VerifyWith(
          kernel, "const int64_t width",
          "for (volatile bool spin = true; spin;) {}\nconst int64_t width",
          "row_peak"),
      "row_peak", "timed out");
  ExpectMismatch(
      VerifyWith("kernels/cpu/sequence_decay_kernel.cc", "PADDLE_ENFORCE_LT",
                 "PADDLE_ENFORCE_LE", "sequence_decay"),
      "sequence_decay",
      "the original rejects the case.*the port runs to the end");
}

TEST_F(Examples, APortWithoutItsInferMetaIsPartial) {
  const Result result =
      VerifyWith("infermeta/row_peak_infermeta.cc", "PD_REGISTER_INFER_META_FN",
                 "// ", "row_peak");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.statuses.at("row_peak"), "partial");
}

TEST_F(Examples, AnEditIsSeenEvenIfTheFileLooksOld) {
  ASSERT_EQ(work_->Run(kVerifyOnCpu).status, 0);
  const fs::path file = *work_ / "out/kernels/funcs/soft_clip_op.h";
  const auto time = fs::last_write_time(file);
  const HandEdit edit(file, "sqrt(1 +", "sqrt(2 +");
  fs::last_write_time(file, time);
  ExpectMismatch(work_->Run(kVerifyOnCpu), "soft_clip", kFirstElement);
}

TEST_F(Examples, AnOriginalThatDoesNotBuildCostsItsOperatorsAlone) {
  const HandEdit edit(*work_ / "examples/row_peak_op.cc", "namespace paddle",
                      "#error spoiled\nnamespace paddle");
  const Result result = work_->Run(kVerifyOnCpu);
  EXPECT_THAT(result.output, ContainsRegex("spoiled.*build-failed"));
  EXPECT_EQ(result.statuses.at("row_peak"), "ported");
  EXPECT_EQ(result.statuses.at("soft_clip"), "verified");
}

TEST_F(Examples, TheGuidesProgramRunsOnEachRouteAndIsRecorded) {
  const std::string guide = ReadFile(kSourceDir / "docs/guide-fork.md");
  const auto block = [&guide](const std::string& opening) {
    const size_t start =
        guide.find(opening, guide.find("## Run old and new")) + opening.size();
    return guide.substr(start, guide.find("```", start) - start);
  };
  WriteFile(*work_ / "main.cc", block("```cpp\n"));
  WriteFile(*work_ / "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(app CXX)\n" +
                block("```cmake\n"));
  ASSERT_EQ(
      work_->Run({"port", "examples", "-o", "my_ops", "--op", "sequence_decay"})
          .status,
      0);
  // Spoiled, to tell the two kernels apart.
  const HandEdit edit(*work_ / "my_ops/kernels/funcs/decay.cc", "T(1.0)",
                      "T(1.5)");
  const Result built = work_->Shell(
      "cmake -G Ninja -B app -Dfluid2phi_DIR=" + ShellWord(PackageDir()) +
      " && ninja -C app");
  ASSERT_EQ(built.status, 0) << built.output;
  EXPECT_EQ(work_->Shell("app/app").output, "10\n");
  EXPECT_EQ(
      work_->Shell("FLUID2PHI_ROUTE=sequence_decay=legacy app/app").output,
      "5\n");

  // The shadow gives the original's result, and saves what verify then replays.
  const Result shadowed = work_->Shell("FLUID2PHI_ROUTE=shadow app/app 2>log");
  EXPECT_EQ(shadowed.output, "5\n");
  EXPECT_THAT(work_->Read("log"),
              ContainsRegex("sequence_decay disagrees: .*original .*, port "));
  const fs::path saved =
      fs::directory_iterator(*work_ / "fluid2phi_shadow")->path();
  EXPECT_EQ(work_->Run({"verify", "out", "--replay", saved}).status, 0);
  {
    const HandEdit same_edit(*work_ / "out/kernels/funcs/decay.cc", "T(1.0)",
                             "T(1.5)");
    ExpectMismatch(work_->Run({"verify", "out", "--replay", saved}),
                   "sequence_decay", kFirstElement);
  }

  ASSERT_EQ(work_->Shell("FLUID2PHI_RECORD=recorded app/app").status, 0);
  const std::string op = "sequence_decay";
  // With one case, the recorded one is all that runs.
  const Result result =
      work_->Run({"verify", "out", "--op", op, "--inputs", "recorded",
                  "--cases", "1", "--export", "suite"});
  EXPECT_EQ(result.Backend(op, "cpu").getInteger("cases"), 1) << result.output;
  const llvm::json::Object call =
      ReadJsonObject(fs::directory_iterator(*work_ / "recorded")->path());
  EXPECT_THAT(work_->Read("suite/cases/sequence_decay.cpu.json"),
              HasSubstr(llvm::formatv("{0}", *call.get("inputs")).str()));
}

TEST_F(Examples, ADroppedGpuTypeIsFoundWithoutAGpu) {
  const Result result =
      VerifyWith("kernels/gpu/row_peak_kernel.cu", "double,", "", "row_peak");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.Backend("row_peak", "gpu").getString("status"), "mismatch");
}

TEST_F(Examples, OneBackendCanBeVerifiedAlone) {
  const Result on_cpu = work_->Run({"verify", "out", "--op", "row_peak",
                                    "--backend", "cpu", "--cases", "50"});
  EXPECT_EQ(on_cpu.status, 0) << on_cpu.output;
  EXPECT_THAT(on_cpu.output, ContainsRegex("row_peak +verified +- "));
  const Result none = work_->Run(
      {"verify", "out", "--op", "sequence_decay", "--backend", "gpu"});
  EXPECT_EQ(none.status, 2);
  EXPECT_THAT(none.output, HasSubstr("no operator to check has a kernel"));
}

TEST_F(Examples, APortThatDoesNotBuildIsNotVerified) {
  const Result result =
      VerifyWith("kernels/cpu/row_peak_kernel.cc", "const int64_t width",
                 "const unheard_of width", "row_peak");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.statuses.at("row_peak"), "ported");
  EXPECT_THAT(result.output,
              ContainsRegex("row_peak_kernel.cc.*unheard_of.*build-failed"));
}

TEST_F(Examples, ACopyOfThePortIsCheckedAsItIsNotAsItsSourceIs) {
  work_->Copy(*work_ / "out", "copy");
  const HandEdit edit(*work_ / "copy/kernels/funcs/decay.cc", "T(1.0)",
                      "T(1.5)");
  ExpectMismatch(work_->Run({"verify", "copy", "--op", "sequence_decay"}),
                 "sequence_decay", kFirstElement);
}

TEST_F(Examples, PortingAgainNeverOverwritesAHandEdit) {
  const HandEdit edit(*work_ / "out/kernels/funcs/decay.cc", "T(1.0)", "T(1)");
  const auto before = work_->Snapshot("out");
  const Result result = work_->Run(kPortAndVerify);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.output, HasSubstr("hand edit in kernels/funcs/decay.cc"));
  EXPECT_EQ(work_->Snapshot("out"), before);
}

// Unoptimised, a helper is a symbol of its own, which the original's could
// replace.
TEST_F(Examples, AChangedConstantInACarriedHelperIsFoundAtO0) {
  const std::string unoptimised = "CXXFLAGS=-O0";
  ExpectMismatch(VerifyWith("kernels/funcs/decay.cc", "T(1.0)", "T(1.001)",
                            "sequence_decay", unoptimised),
                 "sequence_decay_grad", kFirstElement);
  ExpectMismatch(
      VerifyWith("kernels/funcs/soft_clip_op.h", "static_cast<T>(1.0)",
                 "static_cast<T>(1.001)", "soft_clip_grad", unoptimised),
      "soft_clip_grad", kFirstElement);
  EXPECT_THAT(work_->Read("out/.fluid2phi/cpu/build/build.ninja"),
              HasSubstr("-ffp-contract=off -O0"));
}

TEST(ExamplesOnGpu, Verify) {
  if (CudaCompiler().empty() || !fs::exists("/dev/nvidiactl"))
    GTEST_SKIP() << "no GPU";
  const Result result = Workspace().Run(
      {"port", kSourceDir / "examples", "-o", "out", "--verify"});
  EXPECT_EQ(result.status, 0) << result.output;
  for (const char* op : {"row_peak", "soft_clip", "soft_clip_grad"}) {
    EXPECT_EQ(result.Backend(op, "gpu").getString("status"), "verified");
    EXPECT_EQ(result.Backend(op, "gpu").getObject("ran")->getString("place"),
              "gpu:0");
  }
}

}  // namespace
}  // namespace fluid2phi::test
