// CUDA kernels: porting, nvcc, the runner for another machine, and a GPU.
#include "base/runtime_paths.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const fs::path kToolkitFixture = kSourceDir / "tests/data/toolkit";

TEST(Cuda, APortNamesTheToolkitsHeadersAndLeavesDeviceCodeAlone) {
  const Workspace work;
  const Result result = work.Run({"port", kToolkitFixture, "-o", "out"});
  EXPECT_EQ(result.statuses.at("medley"), "ported") << result.output;
  EXPECT_THAT(work.Read("out/kernels/gpu/medley_kernel.cu"),
              AllOf(HasSubstr("#include <thrust/sort.h>"),
                    HasSubstr("#include <cuda.h>"),
                    HasSubstr("HOSTDEVICE inline float Times"),
                    HasSubstr("__device__ __forceinline__ bool IsFirstLane"),
                    HasSubstr("#include <thrust/device_ptr.h>"),
                    HasSubstr("#include \"kernels/funcs/old_cub.h\""),
                    HasSubstr(".Reduce(own, cub::Sum());"),
                    HasSubstr("DataOn(offsets, dev_ctx.GetPlace())"),
                    Not(HasSubstr("dynload"))));
  // phi's would give another grid, and would need to be told the GPU.
  EXPECT_THAT(work.Read("out/kernels/gpu/medley_kernel.cu"),
              AllOf(HasSubstr("compat::GetGpuLaunchConfig1D("),
                    HasSubstr("compat::TensorCopySync(x, phi::CPUPlace(),")));
  EXPECT_THAT(work.Read("out/CMakeLists.txt"), HasSubstr("CUDA::cublas"));
  EXPECT_EQ(result.statuses.at("keeps_a_copy"), "refused");
  EXPECT_THAT(result.output, HasSubstr("an argument of that launch"));
}

TEST(CudaWithNvcc, TheOriginalsAndThePortCompileAndLink) {
  if (CudaCompiler().empty()) GTEST_SKIP() << "built without CUDA";
  const Workspace work;
  // Naming the architecture makes verify build them, with or without a GPU.
  // Once installed, the legacy headers are in the port's reach too.
  const Result result =
      work.Run({"port", kToolkitFixture, "--op", "medley", "-o", "out",
                "--verify", "--gpu", "real"},
               "CUDAARCHS=80 CUDAFLAGS=-I" + ShellWord(kLegacyIncludeDir));
  EXPECT_THAT(result.output, Not(HasSubstr("build-failed")));
  // The checker defines the probes.
  for (const std::string library : {"libport.so", "liboriginal_medley.so"}) {
    EXPECT_THAT(
        work.Shell("ldd -r out/.fluid2phi/gpu/build/" + library +
                   " 2>&1 | grep -v -e __sanitizer_cov -e __ubsan -e __wrap_")
            .output,
        AllOf(HasSubstr("libcublas"), Not(HasSubstr("libcusparse")),
              Not(HasSubstr("undefined"))));
  }
}

TEST(CudaWithNvcc, ARunnerStillFitsOnceItsBuildIsMadeAgain) {
  if (CudaCompiler().empty()) GTEST_SKIP() << "built without CUDA";
  const Workspace work;
  work.Run({"port", kSourceDir / "examples", "--op", "row_peak", "-o", "out"});
  const auto verify = [&work](const std::string& option) {
    return work.Run({"verify", "out", "--backend", "gpu", option, "runner"},
                    "CCACHE_DISABLE=1 CUDAARCHS=80-virtual");
  };
  verify("--pack");
  ASSERT_TRUE(fs::exists(work / "runner/gpu/libport.so"));
  fs::remove_all(work / "out/.fluid2phi");
  const Result result = verify("--unpack");
  EXPECT_EQ(result.statuses.count("row_peak"), 1) << result.output;
}

class Runner : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    work_->Run({"port", kSourceDir / "examples", "--op", "row_peak", "--op",
                "soft_clip", "-o", "out"});
    packed_ =
        work_->Run({"verify", "out", "--cases", "100", "--pack", "runner"});
  }
  static void TearDownTestSuite() { work_.reset(); }

  // In a copy, with the port's folder out of reach.
  static Result RunElsewhere(const std::string& name,
                             const std::string& prefix = "") {
    const std::string copy = ShellWord(name);
    return work_->Shell("cp -r runner " + copy + " && mv out away && { " +
                        prefix + " JOBS=2 " + copy +
                        "/run; status=$?; mv away out; exit $status; }");
  }

  static inline std::unique_ptr<Workspace> work_;
  static inline Result packed_;
};

TEST_F(Runner, PackingVerifiesNothing) {
  EXPECT_EQ(packed_.status, 0) << packed_.output;
  EXPECT_EQ(packed_.statuses.at("row_peak"), "ported");
  const Result unrun = work_->Run({"verify", "out", "--unpack", "runner"});
  EXPECT_EQ(unrun.status, 1);
  EXPECT_THAT(unrun.output, HasSubstr("it was not started"));
  EXPECT_THAT(work_->Run({"verify", "out", "--pack", "runner"}).output,
              HasSubstr("new or empty folder"));
  EXPECT_THAT(work_->Run({"verify", "out", "--unpack", "out"}).output,
              HasSubstr("not a folder that --pack wrote"));
}

TEST_F(Runner, ItsResultsAreJudgedAtHomeUnlessThePortHasChanged) {
  const Result ran = RunElsewhere("other: machine",
                                  "LD_DEBUG=libs LD_DEBUG_OUTPUT=$PWD/loaded");
  ASSERT_EQ(ran.status, 0) << ran.output;
  EXPECT_THAT(work_
                  ->Shell("grep -h 'calling init.*fluid2phi' loaded.* | sed "
                          "'s/.*init: //' | xargs -d '\\n' dirname | sort -u")
                  .output,
              "../../lib\n");
  const Result judged =
      work_->Run({"verify", "out", "--unpack", "other: machine"});
  EXPECT_THAT(judged.statuses,
              testing::Each(testing::Pair(testing::_, "verified")))
      << judged.output;
  if (!fs::exists("/dev/nvidiactl")) {
    EXPECT_EQ(judged.Backend("row_peak", "gpu").getString("status"), "ported");
  }

  const HandEdit edit(*work_ / "out/kernels/cpu/row_peak_kernel.cc",
                      "max_element", "min_element");
  const Result stale =
      work_->Run({"verify", "out", "--unpack", "other: machine"});
  EXPECT_EQ(stale.status, 2);
  EXPECT_THAT(stale.output, HasSubstr("is not what the sources give now"));
}

TEST(CudaOnGpu, FaultsOfAPortAreCaughtAndThoseOfAnOriginalAreNotHeldAgainstIt) {
  if (CudaCompiler().empty() || !fs::exists("/dev/nvidiactl"))
    GTEST_SKIP() << "no GPU";
  const Workspace work;
  work.Run({"port", kSourceDir / "tests/data/on_gpu", "-o", "out"});
  const fs::path kernels = work / "out/kernels/gpu";
  const HandEdit wrong_value(kernels / "doubles_kernel.cu", "2 * x[i]",
                             "2 * x[i] + (i == 5)");
  const HandEdit stray_write(kernels / "triples_kernel.cu", "3 * x[i]",
                             "out[count] = 3 * x[i]");
  const HandEdit stray_read(
      kernels / "halves_kernel.cu", "out[i] = x[i] / 2;",
      "{ out[i] = static_cast<const volatile float*>(x)[count]; "
      "out[i] = x[i] / 2; }");
  const Result result = work.Run({"verify", "out", "--cases", "100"});
  const auto difference = [&result](const char* op) {
    return result.Backend(op, "gpu").getString("difference")->str();
  };
  EXPECT_THAT(difference("doubles"), HasSubstr("first differing element"));
  EXPECT_THAT(difference("triples"), HasSubstr("writes outside a tensor"));
  EXPECT_EQ(result.statuses.at("overruns"), "verified") << result.output;
  EXPECT_THAT(result.diagnostics.at("overruns"),
              testing::Contains("out-of-bounds"));
  EXPECT_EQ(result.statuses.at("races"), "verified");
  const llvm::json::Object& races = result.Backend("races", "gpu");
  EXPECT_EQ(races.getNumber("tolerance"), 1e-4);
  // A read that changes no result shows to compute-sanitizer alone.
  const bool screened = races.getObject("ran")->getBoolean("screened") == true;
  EXPECT_EQ(result.statuses.at("halves"), screened ? "mismatch" : "verified");
}

TEST(Cuda, AGpuCheckRunsUnderTheSanitizerIfThatWorks) {
  const Workspace work;
  WriteFile(work / "checker", "#!/bin/sh\necho \"under: $TOOL\" >\"$2\"\n");
  WriteFile(work / "compute-sanitizer",
            "#!/bin/sh\n[ -z \"$BROKEN\" ] || exit 1\necho \"$SAYS\"\n"
            "while [ \"${1#--}\" != \"$1\" ]; do shift 2; done\nTOOL=sanitizer "
            "\"$@\"\n");
  const auto check = [&work](const std::string& prefix, const char* backend) {
    return work
        .Shell("chmod +x checker compute-sanitizer; PATH=$PWD:$PATH " + prefix +
               " sh " + ShellWord(kCheckScript) + " ./checker . " + backend +
               "; cat result; test ! -f screened || echo screened")
        .output;
  };
  EXPECT_EQ(check("", "gpu"), "under: sanitizer\nscreened\n");
  EXPECT_EQ(check("BROKEN=1", "gpu"), "under: \n");
  EXPECT_EQ(check("SAYS='========= Error: Device not supported.'", "gpu"),
            "under: \n");
  EXPECT_EQ(check("FLUID2PHI_NO_SANITIZER=1", "gpu"), "under: \n");
  EXPECT_EQ(check("", "cpu"), "under: \n");
}

}  // namespace
}  // namespace fluid2phi::test
