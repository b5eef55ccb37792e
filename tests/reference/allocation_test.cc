// What the bridge keeps between runs: that it saves every allocation, and is
// never stale.
#include <cstdlib>
#include <new>
#include <thread>

#include "dual_path.h"
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/phi/infermeta/binary.h"

namespace {
thread_local size_t allocations = 0;
}  // namespace

// AddressSanitizer has its own.
#ifndef __SANITIZE_ADDRESS__
[[gnu::noinline]] void* operator new(size_t size) {
  ++allocations;
  void* block = std::malloc(size + 1);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, size_t /*size*/) noexcept {
  std::free(block);
}
#endif

namespace fluid2phi::test {
namespace {

// Half migrated: a fluid kernel with phi's InferMeta.
struct OldDotMaker : fluid::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
  }
};

struct OldDotKernel : fluid::OpKernel<float> {
  void Compute(const fluid::ExecutionContext& ctx) const override {
    ctx.Output<fluid::Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
  }
};

DECLARE_INFER_SHAPE_FUNCTOR(old_dot, OldDotInferShape,
                            PD_INFER_META(phi::DotInferMeta));

class WarmBridge : public OperatorTest {
 protected:
  WarmBridge() {
    Fill<float>(Tensor("x"), {1, 2}, {1, 2});
    Fill<float>(Tensor("one"), {1}, {1});
    Fill<int>(Tensor("two"), {1}, {2});
    scope_.Var("out");
  }

  static std::unique_ptr<fluid::OperatorBase> Create(
      const std::string& type, const fluid::VariableNameMap& inputs,
      const fluid::AttributeMap& attrs = {}) {
    return fluid::OpRegistry::CreateOp(type, inputs, {{"Out", {"out"}}}, attrs);
  }

  // Beyond those with which fluid finds the variables, before any route is
  // chosen.
  size_t AllocationsOfASecondRun(const fluid::OperatorBase& op) {
    op.Run(scope_, phi::CPUPlace());
    const size_t start = allocations;
    KernelRun(dynamic_cast<const fluid::OperatorWithKernel&>(op), scope_,
              phi::CPUPlace())
        .key();
    const size_t of_fluid = allocations - start;
    EXPECT_GT(of_fluid, 0);
    const size_t before = allocations;
    op.Run(scope_, phi::CPUPlace());
    return allocations - before - of_fluid;
  }
};

TEST_F(WarmBridge, AllocatesNothing) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "allocations are not counted under AddressSanitizer";
#endif
  using Int64s = std::vector<int64_t>;
  const fluid::VariableNameMap both = {{"X", {"x"}}, {"Y", {"x"}}};
  const std::unique_ptr<fluid::OperatorBase> operators[] = {
      Create("dot", both),
      Create("logical_and", both),
      Create("flatten_contiguous_range", {{"X", {"x"}}}),
      Create("reduce_sum", {{"X", {"x"}}}),
      Create("scale", {{"X", {"x"}}, {"ScaleTensor", {"one"}}}),
      Create("reshape2", {{"X", {"x"}}, {"ShapeTensor", {"two"}}}),
      Create("concat", {{"X", {"x", "x"}}}),
      Create("set_value", {{"Input", {"x"}}},
             {{"axes", Int64s{1}},
              {"starts", Int64s{0}},
              {"ends", Int64s{1}},
              {"steps", Int64s{1}},
              {"fp32_values", std::vector<float>{3}}})};
  for (const auto& op : operators) {
    EXPECT_EQ(AllocationsOfASecondRun(*op), 0) << op->Type();
    EXPECT_TRUE(LastKernel().is_phi);
  }
  EXPECT_EQ(AllocationsOfASecondRun(*Create("old_dot", both)), 0);
  EXPECT_EQ(Tensor("out")->dims(), phi::DDim({1, 1}));
}

TEST_F(WarmBridge, FollowsTypesValuesPresenceAndRoutes) {
  const auto op = Create("scale", {{"X", {"x"}}, {"ScaleTensor", {"factor"}}},
                         {{"scale", 2.0F}});
  const auto run = [&] {
    op->Run(scope_, phi::CPUPlace());
    return phi::Scalar(Tensor("out")->Slice(0, 1).Resize({1})).to<double>();
  };
  EXPECT_EQ(run(), 2);
  Fill<float>(Tensor("factor"), {1}, {3});
  EXPECT_EQ(run(), 3);
  Fill<double>(Tensor("x"), {1}, {10});
  Fill<double>(Tensor("factor"), {1}, {4});
  EXPECT_EQ(run(), 40);
  EXPECT_TRUE(LastKernel().is_phi);
  SetRoute("scale", Route::kLegacy);
  EXPECT_EQ(run(), 40);
  EXPECT_FALSE(LastKernel().is_phi);
}

TEST_F(WarmBridge, OneOperatorRunsOnManyThreads) {
  const auto op =
      Create("reshape2", {{"X", {"x"}}, {"ShapeTensor", {"rows", "rest"}}});
  std::vector<std::thread> threads;
  for (int rows = 1; rows <= 4; ++rows) {
    threads.emplace_back([&op, rows] {
      fluid::Scope scope;
      Fill(scope.Var("x")->GetMutable<fluid::LoDTensor>(), {12},
           std::vector<float>(12));
      Fill<int>(scope.Var("rows")->GetMutable<fluid::LoDTensor>(), {1}, {rows});
      Fill<int>(scope.Var("rest")->GetMutable<fluid::LoDTensor>(), {1}, {-1});
      const auto* out = scope.Var("out")->GetMutable<fluid::LoDTensor>();
      for (int i = 0; i < 500; ++i) {
        op->Run(scope, phi::CPUPlace());
        ASSERT_EQ(out->dims(), phi::DDim({rows, 12 / rows}));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace fluid2phi::test

REGISTER_OPERATOR(old_dot, paddle::framework::OperatorWithKernel,
                  fluid2phi::test::OldDotMaker,
                  fluid2phi::test::OldDotInferShape);
REGISTER_OP_CPU_KERNEL(old_dot, fluid2phi::test::OldDotKernel);
