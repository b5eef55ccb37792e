// Faults of real migrations, planted one at a time in a port written by hand.
#include "workspace.h"

namespace fluid2phi::test {
namespace {

struct PlantedFault {
  const char* name;
  const char* op;
  // What the report must say, so that nothing else is taken for the fault.
  const char* difference;
};

class Planted : public testing::TestWithParam<PlantedFault> {
 public:
  static Result Verify(std::vector<std::string> arguments,
                       const std::string& fault = "") {
    arguments.insert(arguments.begin(),
                     {"verify", "port", "--original", "originals"});
    return Work().Run(arguments, "PLANTED_FAULT=" + fault);
  }

  static const Workspace& Work() {
    static const Workspace work;
    if (!fs::exists(work / "port")) {
      for (const char* folder : {"port", "originals"})
        work.Copy(kSourceDir / "tests/data/hazards" / folder, folder);
    }
    return work;
  }
};

// A fault that is off is a line of a hand-written port that no case reaches.
TEST(Hazards, WithoutFaultsThePortLacksOnlyTheirLines) {
  const Result result = Planted::Verify({});
  EXPECT_EQ(result.statuses.size(), 8);
  EXPECT_EQ(result.statuses.at("add_axes"), "verified");
  for (const auto& [op, status] : result.statuses) {
    if (status == "verified") continue;
    ASSERT_EQ(status, "ported") << result.output;
    const llvm::json::Array& lacking =
        *result.Backend(op, "cpu").getArray("lacking");
    ASSERT_EQ(lacking.size(), 1) << result.output;
    EXPECT_THAT(lacking.front().getAsString()->str(),
                testing::HasSubstr("edited by hand"));
  }
}

TEST_P(Planted, IsCaughtAndReplayed) {
  const auto& [name, op, difference] = GetParam();
  const Result result = Verify({"--op", op}, name);
  ASSERT_EQ(result.statuses.at(op), "mismatch") << result.output;
  EXPECT_THAT(result.Backend(op, "cpu").getString("difference")->str(),
              testing::ContainsRegex(difference));
  const std::string saved = result.Backend(op, "cpu").getString("case")->str();
  EXPECT_EQ(Verify({"--replay", saved}, name).statuses.at(op), "mismatch");
  EXPECT_EQ(Verify({"--replay", saved}).status, 0);
}

constexpr PlantedFault kFaults[] = {
    {"LoDOnTheWrongBranch", "chop", "LoD"},
    {"PlaceholderReadAsValue", "add_axes",
     "at build time, output Out, dims: original .-1"},
    {"OneMappingForShapesAndValues", "repeat_rows",
     "at build time, output Out, dims.*port .-1"},
    {"OneUnknownMakesAllUnknown", "chop", "at build time.*port .-1, -1."},
    {"EmptyMeansFromTensor", "add_axes",
     "at build time, output Out, dims.*port .-1"},
    {"AbsentGradientDereferenced", "blend_grad",
     "the original runs to the end; the port (crashes|rejects)"},
    {"AbsentEntryDiscardsTheList", "chop", "port not allocated"},
    {"EmptyCountsAsUninitialised", "chop", "port not allocated"},
    {"CopyOntoItself", "advance", "first differing element"},
    {"CopyWithCpuContext", "advance", "needs the context of gpu"},
    {"ExemptInputMoved", "advance", "output Next, place: original gpu"},
    {"IntegerDeclaredAsFloat", "repeat_rows",
     "declares input Times as float32, but it is int32"},
    {"DtypeCopiedFromInput", "is_zero",
     "after InferMeta alone, output Out, dtype: original bool, port float32"},
    {"DtypeNeverInferred", "blend", "after InferMeta alone, output Out, dtype"},
    {"MappingNamesAnotherKernel", "blend", "names the kernel blend_twin"},
    {"OnlyGpuZero", "advance", "the port crashes"},
    {"ComputationWidened", "blend", "first differing element"},
    {"LooseShapeNotCorrected", "repeat_rows",
     "port rejects.*tensor of shape .-1|output Out, dims"},
    {"SparseDimsWithoutHeight", "densify", "output Out, dims"},
    {"AnotherErrorClass", "blend", "the class of the error differs"},
    {"ChangesItsInput", "blend", "after the run, input Y"},
    {"UnsafeInPlace", "blend", "first differing element"},
    {"ResetsAUsedOutput", "blend", "LoD"},
    {"KeepsState", "blend", "after an earlier call"},
    {"WrongOnlyWhenLarge", "blend", "first differing element"},
    {"OutputDeclaredAsFloat", "is_zero",
     "declares output Out as float32, but it is bool"}};

INSTANTIATE_TEST_SUITE_P(Hazards, Planted, testing::ValuesIn(kFaults),
                         [](const auto& fault) { return fault.param.name; });

TEST(Hazards, ADroppedTypeIsCaught) {
  const HandEdit edit(Planted::Work() / "port/value_kernels.cc",
                      "hazards::BlendKernel, float, double,",
                      "hazards::BlendKernel, float,");
  const Result result = Planted::Verify({"--op", "blend"});
  EXPECT_EQ(result.statuses.at("blend"), "mismatch");
  EXPECT_THAT(result.output, testing::HasSubstr("float64"));
}

TEST(Hazards, APortThatDoesNotLoadIsNotTakenForAMismatch) {
  const HandEdit edit(Planted::Work() / "port/value_kernels.cc",
                      "hazards::BlendKernel, float, double,",
                      "hazards::BlendKernel, float, float,");
  const Result result = Planted::Verify({"--op", "blend"});
  EXPECT_EQ(result.statuses.at("blend"), "ported");
  EXPECT_THAT(result.output, testing::HasSubstr("blend is registered twice"));
}

TEST(Hazards, AFailureIsShrunk) {
  const Result result =
      Planted::Verify({"--op", "blend"}, "ComputationWidened");
  EXPECT_EQ(result.Backend("blend", "cpu").getString("case_inputs"),
            "X float16[1], Y float16[1]");
}

}  // namespace
}  // namespace fluid2phi::test
