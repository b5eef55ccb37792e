// How the search answers an operator that rejects a string attribute.
#include <gmock/gmock.h>

#include "checker/inputs/repair.h"

namespace fluid2phi::checker {
namespace {

// What the attribute, which was "round", holds after a repair with each seed.
std::set<std::string> RepairedModes(const Failure& failure) {
  OperatorFacts op;
  op.attributes = {{"mode", "str"}};
  op.strings = {"round", "floor", "ceil", "NCHW"};
  std::set<std::string> modes;
  for (uint64_t seed = 1; seed <= 30; ++seed) {
    Random random(seed);
    Recipe recipe;
    recipe.attrs["mode"] = std::string("round");
    if (Repair(op, MakeCase(op, recipe), failure, &random, &recipe))
      modes.insert(std::get<std::string>(recipe.attrs.at("mode")));
  }
  return modes;
}

TEST(StringRepair, TakesTheOtherOperandOfAnEquality) {
  EXPECT_THAT(RepairedModes({"wrong", "nearest", "==", "round"}),
              testing::ElementsAre("nearest"));
}

TEST(StringRepair, TakesAChoiceThatTheMessageLists) {
  EXPECT_THAT(RepairedModes({"Use \"floor\" or 'ceil', but not round."}),
              testing::ElementsAre("ceil", "floor"));
}

TEST(StringRepair, LeavesAValueThatTheMessageDoesNotRepeat) {
  EXPECT_THAT(RepairedModes({"The floor is too low."}), testing::IsEmpty());
}

}  // namespace
}  // namespace fluid2phi::checker
