// Each operator forward, and then backward through its own grad maker.
// tests/python compares them with NumPy on random cases.
#include <set>

#include "dual_path.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/kernel_factory.h"

namespace fluid2phi::test {
namespace {

class Operators : public DualPath {
 protected:
  void SetUp() override {
    DualPath::SetUp();
    if (IsSkipped()) return;
    Set<float>("x", {2, 2}, {1, -2, 3, 4});
    Set<float>("y", {2}, {2, -4});
  }

  // Leaves "out", and the inputs' gradients for an output gradient of 1, 2, 3,
  // ...
  template <typename Out = float>
  void RunBothWays(const std::string& type,
                   const fluid::VariableNameMap& inputs,
                   const fluid::AttributeMap& attrs = {},
                   const std::unordered_set<std::string>& unwanted = {}) {
    const fluid::OpInfo& info = fluid::OpInfoMap::Instance().Get(type);
    fluid::OpDesc forward(type, inputs, {{"Out", {"out"}}}, attrs);
    if (info.schema.outputs.size() > 1) forward.SetOutput("XShape", {"xshape"});
    forward.CheckAttrs();
    Run(forward);
    std::vector<Out> gradient;
    while (static_cast<int64_t>(gradient.size()) < Tensor("out")->numel())
      gradient.push_back(gradient.size() + 1);
    Set("out@GRAD", Tensor("out")->dims(), gradient);
    Run(*info.make_grad_ops(forward, unwanted).at(0));
  }

  const fluid::VariableNameMap x_ = {{"X", {"x"}}};
  const fluid::VariableNameMap x_and_y_ = {{"X", {"x"}}, {"Y", {"y"}}};
};
INSTANTIATE_DUAL_PATH(Operators);

TEST_P(Operators, Full) {
  Run("fill_constant", {},
      {{"shape", std::vector<int64_t>{1, 2}}, {"dtype", 3}, {"value", 7.0F}});
  Expect<int64_t>("out", {1, 2}, {7, 7});
}

TEST_P(Operators, Cast) {
  RunBothWays<double>("cast", x_, {{"in_dtype", 5}, {"out_dtype", 6}});
  Expect<double>("out", {2, 2}, {1, -2, 3, 4});
  Expect<float>("x@GRAD", {2, 2}, {1, 2, 3, 4});
}

TEST_P(Operators, Scale) {
  RunBothWays("scale", x_,
              {{"scale", 3.0F}, {"bias", 1.0F}, {"bias_after_scale", false}});
  Expect<float>("out", {2, 2}, {6, -3, 12, 15});
  Expect<float>("x@GRAD", {2, 2}, {3, 6, 9, 12});
}

TEST_P(Operators, ScaleKeepsSelectedRowsAndOthersRefuseThem) {
  auto* rows = scope_.Var("rows")->GetMutable<fluid::SelectedRows>();
  *rows = fluid::SelectedRows({3}, 10);
  Fill<float>(rows->mutable_value(), {1, 2}, {1, 2});
  Run("scale", {{"X", {"rows"}}}, {{"scale", 2.0F}});
  const auto& out = scope_.FindVar("out")->Get<fluid::SelectedRows>();
  EXPECT_EQ(out.GetCompleteDims(), phi::DDim({10, 2}));
  EXPECT_THAT(out.rows(), ElementsAre(3));
  EXPECT_THAT(Values<float>(out.value()), ElementsAre(2, 4));
  EXPECT_THROW(Run({"dot",
                    {{"X", {"rows"}}, {"Y", {"rows"}}},
                    {{"Out", {"dense"}}},
                    {}}),
               common::enforce::EnforceNotMet);
}

TEST_P(Operators, Sign) {
  RunBothWays("sign", x_);
  Expect<float>("out", {2, 2}, {1, -1, 1, 1});
  Expect<float>("x@GRAD", {2, 2}, {0, 0, 0, 0});
}

TEST_P(Operators, Exp) {
  RunBothWays("exp", {{"X", {"y"}}});
  EXPECT_THAT(
      Values<float>(*Tensor("out")),
      ElementsAre(testing::FloatEq(7.389056F), testing::FloatEq(0.01831564F)));
  EXPECT_THAT(
      Values<float>(*Tensor("y@GRAD")),
      ElementsAre(testing::FloatEq(7.389056F), testing::FloatEq(0.03663128F)));
}

TEST_P(Operators, Reshape) {
  RunBothWays("reshape2", x_, {{"shape", std::vector<int>{0, 1, -1}}});
  Expect<float>("out", {2, 1, 2}, {1, -2, 3, 4});
  Expect<float>("x@GRAD", {2, 2}, {1, 2, 3, 4});
}

TEST_P(Operators, Flatten) {
  RunBothWays("flatten_contiguous_range", x_, {{"start_axis", 0}});
  Expect<float>("out", {4}, {1, -2, 3, 4});
  Expect<float>("x@GRAD", {2, 2}, {1, 2, 3, 4});
}

TEST_P(Operators, Sum) {
  RunBothWays("reduce_sum", x_, {{"dim", std::vector<int>{-1}}});
  Expect<float>("out", {2}, {-1, 7});
  Expect<float>("x@GRAD", {2, 2}, {1, 1, 2, 2});
  Run("reduce_sum", x_, {{"reduce_all", true}});
  Expect<float>("out", {1}, {6});
}

TEST_P(Operators, SumOfMany) {
  Set<int>("x", {3, 40001}, std::vector<int>(120003, 2));
  Run("reduce_sum", x_, {{"dim", std::vector<int>{1}}});
  Expect<int>("out", {3}, {80002, 80002, 80002});
}

TEST_P(Operators, Add) {
  RunBothWays("elementwise_add", x_and_y_);
  Expect<float>("out", {2, 2}, {3, -6, 5, 0});
  Expect<float>("x@GRAD", {2, 2}, {1, 2, 3, 4});
  Expect<float>("y@GRAD", {2}, {4, 6});
}

TEST_P(Operators, Subtract) {
  RunBothWays("elementwise_sub", x_and_y_, {{"axis", 0}}, {"x@GRAD"});
  Expect<float>("out", {2, 2}, {-1, -4, 7, 8});
  Expect<float>("y@GRAD", {2}, {-3, -7});
  EXPECT_EQ(scope_.FindVar("x@GRAD"), nullptr);
}

TEST_P(Operators, Multiply) {
  RunBothWays("elementwise_mul", x_and_y_);
  Expect<float>("out", {2, 2}, {2, 8, 6, -16});
  Expect<float>("x@GRAD", {2, 2}, {2, -8, 6, -16});
  Expect<float>("y@GRAD", {2}, {10, 12});
}

TEST_P(Operators, Divide) {
  RunBothWays("elementwise_div", x_and_y_);
  Expect<float>("out", {2, 2}, {0.5, 0.5, 1.5, -1});
  Expect<float>("x@GRAD", {2, 2}, {0.5, -0.5, 1.5, -1});
  Expect<float>("y@GRAD", {2}, {-2.5, -0.75});
}

TEST_P(Operators, Dot) {
  Set<float>("y", {2, 2}, {5, 6, 7, 8});
  RunBothWays("dot", x_and_y_);
  Expect<float>("out", {2, 1}, {-7, 53});
  Expect<float>("x@GRAD", {2, 2}, {5, 6, 14, 16});
  Expect<float>("y@GRAD", {2, 2}, {1, -2, 6, 8});
}

TEST_P(Operators, Matmul) {
  RunBothWays("matmul_v2", x_and_y_, {{"trans_x", true}});
  Expect<float>("out", {2}, {-10, -20});
  Expect<float>("x@GRAD", {2, 2}, {2, 4, -4, -8});
  Expect<float>("y@GRAD", {2}, {-3, 11});
}

TEST_P(Operators, Concat) {
  Tensor("y")->Resize({2, 1});
  RunBothWays("concat", {{"X", {"x", "y"}}}, {{"axis", 1}}, {"x@GRAD"});
  Expect<float>("out", {2, 3}, {1, -2, 2, 3, 4, -4});
  Expect<float>("y@GRAD", {2, 1}, {3, 6});
}

TEST(BuiltinOperators, EachHasAMappingAndPhiTakesEveryTypeThatFluidDoes) {
  const std::map<std::string, std::string> renamed = {
      {"fill_constant", "full"},
      {"reshape2", "reshape"},
      {"flatten_contiguous_range", "flatten"},
      {"reduce_sum", "sum"},
      {"matmul_v2", "matmul"},
      {"elementwise_add", "add"},
      {"elementwise_sub", "subtract"},
      {"elementwise_mul", "multiply"},
      {"elementwise_div", "divide"}};
  size_t kernels = 0;
  for (const std::string& type : fluid::OpInfoMap::Instance().Types()) {
    if (type == "old_dot") continue;
    EXPECT_NE(phi::OpUtilsMap::Instance().GetArgumentMappingFn(type), nullptr)
        << type;
    const std::string forward = type.substr(0, type.rfind("_grad"));
    const std::string name =
        (renamed.count(forward) > 0 ? renamed.at(forward) : forward) +
        type.substr(forward.size());
    for (const auto& [key, kernel] :
         fluid::OpInfoMap::Instance().Get(type).kernels) {
      const phi::KernelKey same(phi::TransToPhiBackend(key.place_),
                                phi::DataLayout::ANY,
                                fluid::TransToPhiDataType(key.data_type_));
      EXPECT_TRUE(phi::KernelFactory::Instance().HasKernel(name, same))
          << name << ' ' << same;
      ++kernels;
    }
  }
  EXPECT_GT(kernels, 100);
}

}  // namespace
}  // namespace fluid2phi::test
