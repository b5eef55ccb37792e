#include "dual_path.h"

namespace fluid2phi::test {
namespace {

using Int64s = std::vector<int64_t>;

class SetValue : public DualPath {
 protected:
  void SetUp() override {
    DualPath::SetUp();
    if (!IsSkipped()) Set<float>("x", {2, 3}, {0, 1, 2, 3, 4, 5});
  }

  void Write(fluid::VariableNameMap inputs, const fluid::AttributeMap& attrs,
             const std::string& out = "x") {
    inputs["Input"] = {"x"};
    Run({"set_value", inputs, {{"Out", {out}}}, attrs});
  }

  static fluid::AttributeMap Along(int64_t axis, int64_t start, int64_t end,
                                   int64_t step,
                                   fluid::AttributeMap more = {}) {
    more.insert({{"axes", Int64s{axis}},
                 {"starts", Int64s{start}},
                 {"ends", Int64s{end}},
                 {"steps", Int64s{step}}});
    return more;
  }
};
INSTANTIATE_DUAL_PATH(SetValue);

TEST_P(SetValue, WritesInPlace) {
  const void* memory = Tensor("x")->data();
  Write({}, Along(1, 1, 99, 1, {{"fp32_values", std::vector<float>{9}}}));
  Expect<float>("x", {2, 3}, {0, 9, 9, 3, 9, 9});
  EXPECT_EQ(Tensor("x")->data(), memory);
}

TEST_P(SetValue, LeavesTheInputWhenTheOutputIsAnother) {
  Write({},
        Along(1, 0, 1, 1,
              {{"decrease_axes", Int64s{1}},
               {"shape", Int64s{2}},
               {"int32_values", std::vector<int>{7, 8}}}),
        "out");
  Expect<float>("out", {2, 3}, {7, 1, 2, 8, 4, 5});
  Expect<float>("x", {2, 3}, {0, 1, 2, 3, 4, 5});
}

TEST_P(SetValue, ReversesATensorOntoItself) {
  Write({{"ValueTensor", {"x"}}}, Along(1, -1, -1, -1));
  Expect<float>("x", {2, 3}, {2, 1, 0, 5, 4, 3});
}

TEST_P(SetValue, TakesBoundsFromTensorsAndCastsTheValue) {
  Set<int>("start", {1}, {-1});
  Set<double>("value", {1, 3}, {6, 7, 8});
  Write({{"ValueTensor", {"value"}}, {"StartsTensorList", {"start"}}},
        Along(0, 0, 2, 1));
  Expect<float>("x", {2, 3}, {0, 1, 2, 6, 7, 8});
}

TEST_P(SetValue, ChangesNothingOnAnError) {
  Set<float>("value", {2}, {6, 7});
  EXPECT_THAT([&] { Write({{"ValueTensor", {"value"}}}, Along(0, 0, 2, 1)); },
              FailsWith("InvalidArgument"));
  EXPECT_THAT([&] { Write({{"ValueTensor", {"value"}}}, Along(1, 0, 2, 0)); },
              FailsWith("zero"));
  EXPECT_THAT(
      [&] {
        Write({{"ValueTensor", {"value"}}},
              Along(1, 3, 4, 1, {{"decrease_axes", Int64s{1}}}));
      },
      FailsWith("OutOfRange"));
  Expect<float>("x", {2, 3}, {0, 1, 2, 3, 4, 5});
}

}  // namespace
}  // namespace fluid2phi::test
