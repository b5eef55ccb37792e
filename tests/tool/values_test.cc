// Attributes that a tensor may replace, as Scalar and IntArray.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

struct ValueTensors : VerifiedFolder<ValueTensors> {
  static constexpr char kFolder[] = "values";
};

TEST_F(ValueTensors, AChoiceBecomesOneParameter) {
  EXPECT_EQ(result_.statuses.at("tilt"), "verified") << result_.output;
  EXPECT_THAT(result_.diagnostics["tilt"], Contains("value-tensor"));
  EXPECT_THAT(work_->Read("out/ops.yaml"),
              testing::ContainsRegex(
                  "Tensor x, Scalar.float. gain = .*, Scalar.float. lift = .*, "
                  "Scalar.int. copies = 1, IntArray weights"));
  EXPECT_THAT(work_->Read("out/op_compat.yaml"),
              AllOf(HasSubstr("tensor_name : Gain"),
                    HasSubstr("tensors_name : WeightsList")));
  EXPECT_THAT(
      work_->Read("out/kernels/cpu/tilt_kernel.cc"),
      AllOf(HasSubstr("gain_attr.to<T>()"),
            HasSubstr("if (copies_attr.FromTensor())"),
            HasSubstr("// The tensor wins."), Not(HasSubstr("FirstOf"))));
}

TEST_F(ValueTensors, CodeThatCanTellTheTwoApartKeepsBoth) {
  EXPECT_EQ(result_.statuses.at("lookalike"), "verified") << result_.output;
  EXPECT_THAT(work_->Read("out/kernels/lookalike_kernel.h"),
              Not(HasSubstr("Scalar")));
}

TEST_F(ValueTensors, AMappingThatPassesOverTheTensorIsCaught) {
  const HandEdit edit(*work_ / "out/compat/tilt_sig.cc",
                      "ctx.HasInput(\"Gain\")", "false");
  EXPECT_EQ(work_->Run({"verify", "out", "--op", "tilt"}).statuses.at("tilt"),
            "mismatch");
}

}  // namespace
}  // namespace fluid2phi::test
