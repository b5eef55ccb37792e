// Operators of Paddle 1.6 to 1.8, and of the versions that mix fluid with phi.
#include <regex>

#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Dialects : public testing::Test {
 protected:
  void SetUp() override {
    work_.Copy(kSourceDir / "tests/data/dialects", "trees");
    WriteJitLibrary();
  }

  static std::string DialectOf(const Result& result) {
    return result.report.getAsObject()->getString("dialect").value_or("").str();
  }

  Workspace work_;

 private:
  // What the stand-in for jit/kernels.h expects of a tree. Only VSquare
  // squares.
  void WriteJitLibrary() const {
    const std::string jit = "paddle/phi/kernels/funcs/jit/";
    const std::string stand_in =
        ReadFile(kSourceDir / "legacy/helpers" / jit / "kernels.h");
    const std::regex reference("\nREFERENCE_OF\\((\\w+)\\)");
    std::string tuples;
    std::string functions;
    for (std::sregex_token_iterator name(stand_in.begin(), stand_in.end(),
                                         reference, 1);
         name != std::sregex_token_iterator(); ++name) {
      tuples +=
          "template <typename T> struct " + name->str() +
          "Tuple { using func_type = T (*)(T); using attr_type = int; };\n";
      functions += "template <typename T> T " + name->str() +
                   "(T x) { return x" + (*name == "VSquare" ? " * x" : "") +
                   "; }\n";
    }
    const fs::path folder = work_ / "trees/hybrid" / jit;
    WriteFile(folder / "helper.h",
              "namespace phi { namespace jit {\n" + tuples +
                  "template <typename, typename> class KernelFuncs;\n} }\n");
    WriteFile(folder / "refer/refer.h",
              "namespace phi { namespace jit { namespace refer {\n" +
                  functions + "} } }\n");
  }
};

TEST_F(Dialects, AHybridOperatorIsDetectedAndCarriesItsTreesPhiHelpers) {
  const Result result = work_.Run(
      {"port", "trees/hybrid/paddle/fluid/operators", "-o", "out", "--verify"});
  ASSERT_EQ(result.status, 0) << result.output;
  EXPECT_EQ(DialectOf(result), "hybrid");
  EXPECT_EQ(result.statuses.at("ramp"), "verified");
  EXPECT_THAT(work_.Read("out/kernels/cpu/ramp_kernel.cc"),
              AllOf(HasSubstr(" funcs::AddRamp<Context, T>()"),
                    HasSubstr("phi::funcs::set_constant"),
                    HasSubstr("dev_ctx.template Alloc<T>(out)")));
  EXPECT_THAT(work_.Read("out/CMakeLists.txt"), Not(HasSubstr("DIALECT")));

  const HandEdit edit(work_ / "out/kernels/funcs/jit/refer/refer.h", "x * x",
                      "x");
  EXPECT_EQ(work_.Run({"verify", "out"}).statuses.at("ramp"), "mismatch");
}

TEST_F(Dialects, AStructKernelsRegistrationGoesWithItsBody) {
  const Result result = work_.Run({"port", "trees/hybrid", "--in-place"});
  ASSERT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(
      work_.Read("trees/hybrid/paddle/fluid/operators/ramp_op.cc"),
      AllOf(HasSubstr("PD_DECLARE_KERNEL(ramp"),
            Not(HasSubstr("STRUCT_KERNEL")), Not(HasSubstr("OutputAt"))));
}

TEST_F(Dialects, TheFlagOverridesWhatIsDetected) {
  const Result unknown = work_.Run({"scan", "trees/old"});
  EXPECT_EQ(DialectOf(unknown), "2.2");
  EXPECT_THAT(unknown.output, HasSubstr("a real type"));

  const Result result = work_.Run(
      {"port", "trees/old", "-o", "out", "--dialect", "1.8", "--verify"});
  ASSERT_EQ(result.status, 0) << result.output;
  EXPECT_EQ(result.statuses.at("larger"), "verified");
  EXPECT_THAT(work_.Read("out/ops.yaml"), Not(HasSubstr("inplace")));

  const Result wrong = work_.Run({"scan", "trees/old", "--dialect", "3"});
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.output, HasSubstr("1.8, 2.2, 2.4 or hybrid, not '3'"));
}

TEST_F(Dialects, TheOldGradMakersTellTheirReleaseAndTheirGradientsVerify) {
  for (const auto& [folder, dialect] :
       {std::pair("trees/v1_6", "1.6"), std::pair("trees/v1_7", "1.7")}) {
    const Result result =
        work_.Run({"port", folder, "-o", StrCat("out", dialect), "--verify"});
    EXPECT_EQ(DialectOf(result), dialect);
    EXPECT_THAT(result.statuses,
                testing::ElementsAre(testing::Pair("gain", "verified"),
                                     testing::Pair("gain_grad", "verified")))
        << result.output;
  }
}

TEST_F(Dialects, ATreeWithoutComplexNumbersIsOfVersion18) {
  WriteFile(work_ / "trees/old/paddle/fluid/framework/data_type.h",
            "struct float16;\n");
  const Result result = work_.Run({"scan", "trees/old", "-I", "trees/old"});
  EXPECT_EQ(DialectOf(result), "1.8");
  EXPECT_EQ(result.statuses.at("larger"), "portable");
}

}  // namespace
}  // namespace fluid2phi::test
