#include "workspace.h"

namespace fluid2phi::test {
namespace {

TEST(Refusals, EachOperatorGetsItsStatusAndItsReason) {
  const Workspace work;
  Result result = work.Run(
      {"port", kSourceDir / "tests/data/refusals", "-o", "out", "--verify"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.statuses["fine"], "verified") << result.output;

  const struct {
    const char *op, *status, *id;
  } expected[] = {
      {"choosy", "refused", "kernel-selection"},
      {"stores", "refused", "context-use"},
      {"computes", "refused", "computed-name"},
      {"dispatches", "refused", "variable-type"},
      {"counts", "refused", "shared-state"},
      {"calls_out", "refused", "helper-undefined"},
      {"numbers_layout", "refused", "unsupported-api"},
      {"adds_type", "refused", "port-does-not-compile"},
      {"kernelless", "refused", "no-kernel"},
      {"sets_levels", "partial", "context-use"},
      {"never_runs", "partial", "unsupported-api"},
      {"two_types", "partial", "output-dtype"},
      {"throws", "refused", "cpu-stub"},
      {"crashes", "ported", "unverified"},
      {"only_nan", "ported", "unverified"},
      {"tosses_coin", "ported", "unverified"},
  };
  for (const auto& [op, status, id] : expected) {
    EXPECT_EQ(result.statuses[op], status) << op;
    EXPECT_THAT(result.diagnostics[op], testing::Contains(id)) << op;
    EXPECT_EQ(
        fs::exists(work / "out/kernels/cpu" / (std::string(op) + "_kernel.cc")),
        std::string(status) != "refused")
        << op;
  }
  EXPECT_GE(result.Backend("sets_levels", "cpu").getInteger("cases"), 20);
  EXPECT_THAT(result.output,
              testing::ContainsRegex(
                  "refusals_op.cc:[0-9]+:[0-9]+: error: computes: "));
}

TEST(Refusals, ACudaKernelDoesNotCostTheCpuKernelItsPort) {
  const Workspace work;
  const Result result =
      work.Run({"port", kSourceDir / "tests/data/two_backends", "-o", "out"});
  for (const auto& [op, on_gpu] : {std::pair("staged", "ported"),
                                   {"chosen", "ported"},
                                   {"asks_more", "refused"},
                                   {"widens", "refused"}}) {
    EXPECT_EQ(result.statuses.at(op), "ported") << result.output;
    EXPECT_EQ(result.Backend(op, "gpu").getString("status"), on_gpu)
        << result.output;
  }
}

}  // namespace
}  // namespace fluid2phi::test
