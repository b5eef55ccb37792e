#include "dual_path.h"

namespace fluid2phi::test {
namespace {

class Logical : public DualPath {
 protected:
  template <typename T>
  void ExpectTruthTables() {
    SCOPED_TRACE(phi::CppTypeToDataType<T>::Type());
    Set<T>("x", {2, 1}, {static_cast<T>(0), static_cast<T>(-3)});
    Set<T>("y", {2}, {static_cast<T>(0), static_cast<T>(4)});
    const fluid::VariableNameMap both = {{"X", {"x"}}, {"Y", {"y"}}};
    Run("logical_and", both);
    Expect<bool>("out", {2, 2}, {false, false, false, true});
    Run("logical_or", both);
    Expect<bool>("out", {2, 2}, {false, true, true, true});
    Run("logical_xor", both);
    Expect<bool>("out", {2, 2}, {false, true, true, false});
    Run("logical_not", {{"X", {"x"}}});
    Expect<bool>("out", {2, 1}, {true, false});
    EXPECT_EQ(LastKernel().dtype, phi::CppTypeToDataType<T>::Type());
  }
};
INSTANTIATE_DUAL_PATH(Logical);

TEST_P(Logical, GiveTheirTruthTablesForEachType) {
  ExpectTruthTables<bool>();
  ExpectTruthTables<int8_t>();
  ExpectTruthTables<int16_t>();
  ExpectTruthTables<int32_t>();
  ExpectTruthTables<int64_t>();
  ExpectTruthTables<float>();
  ExpectTruthTables<double>();
}

TEST_P(Logical, BringInputsToThePlaceThatWasAskedFor) {
  Fill<float>(Tensor("x"), {2}, {0, 1});
  Run("logical_not", {{"X", {"x"}}});
  Expect<bool>("out", {2}, {true, false});
  EXPECT_EQ(Tensor("x")->place(), phi::CPUPlace());
}

TEST_P(Logical, RejectShapesAndTypesThatDoNotFit) {
  Set<float>("x", {2}, {0, 1});
  Set<float>("y", {3}, {0, 1, 2});
  Set<uint8_t>("bytes", {1}, {1});
  EXPECT_THAT([&] { Run("logical_or", {{"X", {"x"}}, {"Y", {"y"}}}); },
              FailsWith("InvalidArgument"));
  EXPECT_THAT([&] { Run("logical_not", {{"X", {"bytes"}}}); },
              FailsWith("uint8"));
}

}  // namespace
}  // namespace fluid2phi::test
