// What a run through the bridge costs, against the fluid kernel with no router
// at all, on one-element tensors. Exits 1 if a ratio is over the limit.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "fluid2phi/kernel_run.h"
#include "paddle/fluid/framework/op_registry.h"

namespace {

namespace fluid = paddle::framework;

constexpr double kLimit = 1.1;
constexpr int kRounds = 101;

template <typename Call>
double Nanoseconds(Call call) {
  constexpr int kCalls = 2000;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < kCalls; ++i) call();
  return std::chrono::duration<double, std::nano>(
             std::chrono::steady_clock::now() - start)
             .count() /
         kCalls;
}

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

bool Compare(const char* type, const fluid::VariableNameMap& inputs,
             const fluid::AttributeMap& attrs = {}) {
  fluid::Scope scope;
  fluid::TensorFromVector<float>(
      {3}, scope.Var("x")->GetMutable<fluid::LoDTensor>());
  scope.Var("out");
  const auto op =
      fluid::OpRegistry::CreateOp(type, inputs, {{"Out", {"out"}}}, attrs);
  const auto& with_kernel = dynamic_cast<const fluid::OperatorWithKernel&>(*op);
  const phi::CPUPlace cpu;

  // In turns, so that both see the same machine.
  std::vector<double> legacy;
  std::vector<double> bridged;
  std::vector<double> ratios;
  for (int round = 0; round < kRounds; ++round) {
    legacy.push_back(Nanoseconds([&] {
      fluid2phi::KernelRun(with_kernel, scope, cpu).RunLegacyKernel();
    }));
    bridged.push_back(Nanoseconds([&] { op->Run(scope, cpu); }));
    ratios.push_back(bridged.back() / legacy.back());
  }
  const bool on_phi = fluid2phi::LastKernel().is_phi;
  std::printf("%-16s %10.0f %10.0f %7.2f%s\n", type, Median(legacy),
              Median(bridged), Median(ratios),
              on_phi ? "" : "  not on phi: unset FLUID2PHI_ROUTE");
  return on_phi && Median(ratios) <= kLimit;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  using Int64s = std::vector<int64_t>;
  const fluid::VariableNameMap one = {{"X", {"x"}}};
  const fluid::VariableNameMap two = {{"X", {"x"}}, {"Y", {"x"}}};
  std::printf("%-16s %10s %10s %7s\n", "operator", "legacy ns", "bridge ns",
              "ratio");
  const bool within[] = {
      Compare("twin", two),
      Compare("dot", two),
      Compare("logical_and", two),
      Compare("logical_not", one),
      Compare("elementwise_add", two),
      Compare("scale", one),
      Compare("exp", one),
      Compare("reduce_sum", one),
      Compare("matmul_v2", two),
      Compare("reshape2", one, {{"shape", std::vector<int>{1, 1}}}),
      Compare("concat", {{"X", {"x", "x"}}}),
      Compare("set_value", {{"Input", {"x"}}},
              {{"axes", Int64s{0}},
               {"starts", Int64s{0}},
               {"ends", Int64s{1}},
               {"steps", Int64s{1}},
               {"fp32_values", std::vector<float>{2}}})};
  return std::count(std::begin(within), std::end(within), false) == 0 ? 0 : 1;
}
