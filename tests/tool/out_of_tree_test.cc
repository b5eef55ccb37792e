// Operators as their owners have them: without Paddle's sources, and in shapes
// that Paddle's own library lacks.
#include "absl/strings/str_replace.h"
#include "base/cuda_headers.h"
#include "base/runtime_paths.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

class OutOfTree : public VerifiedFolder<OutOfTree> {
 public:
  static constexpr char kFolder[] = "out_of_tree";
};

TEST_F(OutOfTree, EachShapeVerifies) {
  for (const char* op :
       {"above", "by_macro", "lift", "mirror", "padded", "smear", "stretch",
        "sub_lod", "total", "twice", "words"})
    EXPECT_EQ(result_.statuses.at(op), "verified") << op << result_.output;
}

TEST_F(OutOfTree, ATypeThatAnAttributeNeverHadThrowsOnBothSides) {
  EXPECT_EQ(result_.statuses.at("typed_gain"), "ported");
  const HandEdit edit(*work_ / "out/kernels/cpu/typed_gain_kernel.cc",
                      "ChooseAttribute<T>", "ChooseAttribute<float>");
  EXPECT_EQ(work_->Run({"verify", "out", "--op", "typed_gain"})
                .statuses.at("typed_gain"),
            "mismatch");
}

TEST_F(OutOfTree, SuppliedDefinitionsComeFromTheInstallationThatVerifies) {
  const std::string manifest = work_->Read("out/fluid2phi.json");
  ASSERT_THAT(manifest, HasSubstr(kLegacyLibraryDir + "joining.cc"));
  const HandEdit edit(*work_ / "out/fluid2phi.json", manifest,
                      absl::StrReplaceAll(manifest, {{kLegacyLibraryDir,
                                                      "/removed/library/"}}));
  const Result result = work_->Run({"verify", "out", "--op", "padded"});
  EXPECT_EQ(result.status, 0) << result.output;
}

TEST_F(OutOfTree, ASiblingTakesOnlyWhatItsOwnMethodReads) {
  EXPECT_THAT(work_->Read("out/kernels/stretch_kernel.h"),
              AllOf(HasSubstr("float gain"), Not(HasSubstr("shift"))));
}

TEST(OutOfTreeCuda, FlagsAfterTwoDashesReachTheParseAndThePort) {
  const Workspace work;
  work.Copy(kSourceDir / "tests/data/dialects/v1_6", "ops");
  WriteFile(work / "extra/first.h", "#define GAIN_TYPE ELEMENT\n");
  const HandEdit edit(work / "ops/gain_op.cc", "float gain,",
                      "GAIN_TYPE gain,");
  EXPECT_THAT(work.Run({"scan", "ops"}).output, HasSubstr("after `--`"));
  const Result result = work.Shell(
      kCommand + " port ops -o out -- -include extra/first.h -DELEMENT=double");
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(work.Read("out/flags.cmake"), HasSubstr("ELEMENT=double"));
}

const fs::path kCudaFixture = kSourceDir / "tests/data/out_of_tree_cuda";

TEST(OutOfTreeCuda, NvidiasPackagesDoInPlaceOfAToolkit) {
  const Workspace work;
  const Result result = work.Run({"port", kCudaFixture, "-o", "out"},
                                 "FLUID2PHI_CUDA_HEADERS=pip");
  for (const char* op : {"by_old_cuda", "by_runtime", "by_vectors", "padded"})
    EXPECT_EQ(result.statuses.at(op), "ported") << op << result.output;
  EXPECT_THAT(result.output, HasSubstr("pip install nvidia-cublas-cu12"));
}

TEST(OutOfTreeCuda, WithoutNvidiasHeadersTheStandInsServeOrNameThem) {
  const Workspace work;
  const std::string none = "FLUID2PHI_CUDA_HEADERS=none";
  EXPECT_EQ(
      work.Run({"port", kSourceDir / "tests/data/toolkit", "-o", "out"}, none)
          .statuses.at("medley"),
      "ported");
  EXPECT_THAT(work.Run({"scan", kCudaFixture}, none).output,
              HasSubstr(kHowToGetCudaHeaders));
}

TEST(CudaWithNvcc, OutOfTreeKernelsAndTheirPortsCompileAndLink) {
  if (CudaCompiler().empty()) GTEST_SKIP() << "built without CUDA";
  const Workspace work;
  Result result =
      work.Run({"port", kCudaFixture, "-o", "out", "--verify", "--gpu", "real"},
               "CUDAARCHS=80-virtual");
  EXPECT_THAT(result.output, Not(HasSubstr("build-failed")));
  if (!fs::exists(fs::path(NvidiaIncludeDirs().at(0)) / "cudnn.h"))
    result.statuses.erase("by_cudnn");
  EXPECT_THAT(result.statuses, Each(Pair(testing::_, Not("refused"))))
      << result.output;
  EXPECT_THAT(work.Shell("ldd -r out/.fluid2phi/gpu/build/libport.so 2>&1 | "
                         "grep -v -e __sanitizer_cov -e __ubsan -e __wrap_")
                  .output,
              AllOf(HasSubstr("libcublas"), Not(HasSubstr("undefined"))));
  // A status is zero on success, where a condition is true.
  EXPECT_THAT(work.Read("out/kernels/gpu/by_runtime_kernel.cu"),
              testing::ContainsRegex("==[[:space:]]+cudaSuccess,"));
}

}  // namespace
}  // namespace fluid2phi::test
