#include "fluid2phi/shadow.h"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cases/case_file.h"
#include "operator_fixture.h"

namespace fluid2phi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The port of `affine` has no kernel for double, so it disagrees on that type.
class Shadow : public OperatorTest {
 protected:
  void SetUp() override {
    Fill<float>(Tensor("x"), {2}, {1, 2});
    Fill<double>(Tensor("wide"), {2}, {1, 2});
    SetRoute("affine", Route::kShadow);
    SetShadowOptions({1, folder_});
  }
  void TearDown() override {
    RecordCases("");
    std::filesystem::remove_all(folder_);
    OperatorTest::TearDown();
  }

  void Affine(const std::string& input, int times = 1) {
    for (; times > 0; --times)
      RunOp("affine", {{"X", {input}}}, {input + ".out"});
  }

  const std::string folder_ =
      testing::TempDir() + "shadow " + std::to_string(getpid());
};

TEST_F(Shadow, LeavesTheFluidKernelsResult) {
  RunOp("affine", {{"X", {"x"}}}, {"x"});
  EXPECT_THAT(Values<float>(*Tensor("x")), ElementsAre(2, 4));
  EXPECT_FALSE(LastKernel().is_phi);
  EXPECT_EQ(ShadowTallies().at("affine").agreements, 1);
  EXPECT_FALSE(std::filesystem::exists(folder_));
}

TEST_F(Shadow, SavesADisagreementAndGoesOn) {
  Affine("wide");
  EXPECT_THAT(Values<double>(*Tensor("wide.out")), ElementsAre(2, 4));
  const ShadowTally tally = ShadowTallies().at("affine");
  EXPECT_THAT(tally.first_difference, HasSubstr("the port rejects"));
  ASSERT_EQ(tally.saved_cases.size(), 1);
  const checker::Case saved = checker::ReadSavedCase(
      nlohmann::json::parse(std::ifstream(tally.saved_cases[0])));
  EXPECT_EQ(checker::InputsText(saved), "X float64[2]");
}

TEST_F(Shadow, ComparesTheShareOfRunsThatTheRateGives) {
  for (const auto& [rate, compared] :
       {std::pair(0.0, 0), {0.01, 1}, {0.25, 10}}) {
    SetShadowOptions({rate, ""});
    Affine("x", 40);
    EXPECT_EQ(ShadowTallies().at("affine").runs, 40);
    EXPECT_EQ(ShadowTallies().at("affine").agreements, compared);
  }
  EXPECT_THAT([] { SetShadowOptions({1.5}); },
              FailsWith("rate is from 0 to 1"));
}

TEST_F(Shadow, AFolderThatCannotBeWrittenDoesNotFailTheProgram) {
  std::ofstream(folder_) << "a file";
  Affine("wide");
  EXPECT_EQ(ShadowTallies().at("affine").disagreements, 1);
  EXPECT_THAT(ShadowTallies().at("affine").saved_cases, testing::IsEmpty());
}

TEST_F(Shadow, RecordsEachKindOfCallOnce) {
  SetRoute("affine", Route::kLegacy);
  RecordCases(folder_);
  Affine("x", 3);
  Affine("wide", 3);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_), {}), 2);
}

}  // namespace
}  // namespace fluid2phi::test
