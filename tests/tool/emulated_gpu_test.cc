// `verify --gpu emulated`.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Emulated : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    work_ = std::make_unique<Workspace>();
    result_ =
        work_->Run({"port", kSourceDir / "tests/data/emulated", "-o", "out",
                    "--verify", "--gpu", "emulated", "--cases", "40"});
  }
  static void TearDownTestSuite() { work_.reset(); }

  static Result Verify(const std::string& op, const std::string& prefix = "") {
    return work_->Run(
        {"verify", "out", "--op", op, "--gpu", "emulated", "--cases", "40"},
        prefix);
  }

  static inline std::unique_ptr<Workspace> work_;
  static inline Result result_;
};

TEST_F(Emulated, AResultSaysWhereItComesFrom) {
  ASSERT_EQ(result_.statuses.at("tally"), "verified") << result_.output;
  EXPECT_THAT(result_.output, HasSubstr("cases agree on the emulated GPU"));
  EXPECT_EQ(
      result_.Backend("tally", "gpu").getObject("ran")->getBoolean("emulated"),
      true);
  EXPECT_THAT(result_.diagnostics["tally"], Not(Contains("original-race")));
}

TEST_F(Emulated, ARaceIsTheOriginalsFault) {
  EXPECT_EQ(result_.Backend("racy", "gpu").getString("status"), "verified")
      << result_.output;
  EXPECT_THAT(result_.diagnostics["racy"], Contains("original-race"));
}

TEST_F(Emulated, AnOriginalWhoseTwoKernelsDisagreeShowsInTheReport) {
  const llvm::json::Object& against_cpu =
      *result_.Backend("racy", "gpu").getObject("against_cpu");
  EXPECT_GT(against_cpu.getInteger("differing"), 0);
  EXPECT_THAT(against_cpu.getString("difference")->str(), HasSubstr(", CPU "));
}

TEST_F(Emulated, ThrustAndCurandWorkOnItsMemory) {
  EXPECT_EQ(result_.statuses.at("by_thrust"), "verified") << result_.output;
}

TEST_F(Emulated, WhatItLacksIsNamedAndCostsOnlyThatKernel) {
  EXPECT_EQ(result_.statuses.at("by_solver"), "ported");
  EXPECT_THAT(result_.diagnostics["by_solver"], Contains("not-emulated"));
  EXPECT_THAT(result_.output, HasSubstr("cuSOLVER is not emulated"));
  const Result beside_cpu = Verify("by_ptx");
  EXPECT_EQ(beside_cpu.status, 0) << beside_cpu.output;
  EXPECT_EQ(beside_cpu.Backend("by_ptx", "gpu").getString("status"), "ported");
  EXPECT_THAT(beside_cpu.output, HasSubstr("inline PTX"));
}

TEST_F(Emulated, EachFaultOfAPortsHostCodeIsCaught) {
  const HandEdit edit(*work_ / "out/kernels/gpu/tally_kernel.cu",
                      "obeys = false", "obeys = true");
  EXPECT_NE(Verify("tally", "PLANTED=none").statuses.at("tally"), "mismatch");
  for (const std::string fault : {"grid", "shared", "stream", "direction",
                                  "fill", "host", "freed", "swap", "wait"}) {
    const Result result = Verify("tally", "PLANTED=" + fault);
    EXPECT_EQ(result.statuses.at("tally"), "mismatch")
        << fault << result.output;
  }
  const Result replayed =
      work_->Run({"verify", "out", "--replay", "out/mismatches/tally.gpu.json"},
                 "PLANTED=wait");
  EXPECT_EQ(replayed.statuses.at("tally"), "mismatch");
  EXPECT_THAT(replayed.output,
              HasSubstr("on the emulated GPU, with work delayed"));
}

}  // namespace
}  // namespace fluid2phi::test
