// A run ends with what blocks most, and with a command that can be typed as it
// is.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

constexpr char kThreeOperators[] = R"(
#include "demo.h"
struct Plain : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    fw::TensorCopy(*ctx.Input<Tensor>("X"), ctx.GetPlace(), ctx.Output<Tensor>("Out"));
  }
};
struct Scoped : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override { ctx.InputNames("X"); }
};
REGISTER_DEMO(Plain);
REGISTER_OPERATOR(first, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL(first, Scoped);
REGISTER_OPERATOR(second, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL(second, Scoped);
)";

class NextStep : public testing::Test {
 protected:
  void SetUp() override {
    WriteFile(work_ / "my ops/demo.h",
              ReadFile(kSourceDir / "tests/golden/demo.h"));
    WriteFile(work_ / "my ops/demo_op.cc", kThreeOperators);
  }

  Result Type(const std::string& arguments) const {
    return work_.Shell(kCommand + " " + arguments);
  }

  Workspace work_;
};

TEST_F(NextStep, AScanLeadsToAPortWithTheSameFlags) {
  EXPECT_THAT(Type("scan 'my ops' --report a.json --op demo -- -DA=1").output,
              EndsWith("  fluid2phi port 'my ops' --op demo -o ported_ops "
                       "--verify -- '-DA=1'\n"));
}

TEST_F(NextStep, APortLeadsToItsCheck) {
  EXPECT_THAT(Type("port 'my ops' --op demo -o out").output,
              EndsWith("  fluid2phi verify out\n"));
}

TEST_F(NextStep, RefusalsAreSummedUpAndLeadToAPackage) {
  const std::string output = Type("port 'my ops' -o out").output;
  EXPECT_THAT(output, ContainsRegex("blocks  obstacle\n +2  there is no rule "
                                    "for this use of InputNames"));
  EXPECT_THAT(
      output,
      EndsWith(
          "  fluid2phi port 'my ops' --target paddle -o ported_package\n"));
}

TEST_F(NextStep, ADiffLeadsToWritingIt) {
  EXPECT_THAT(Type("rewrite 'my ops' --check").output,
              EndsWith("  fluid2phi rewrite 'my ops' --write\n"));
  EXPECT_THAT(Type("rewrite 'my ops' --write").output,
              testing::Not(HasSubstr("next,")));
}

}  // namespace
}  // namespace fluid2phi::test
