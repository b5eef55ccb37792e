// A fixture that runs each test on both routes and on each place, and asserts
// that it ran there.
#pragma once

#include <tuple>

#include "runtime/operator_fixture.h"

namespace fluid2phi::test {

using testing::ElementsAre;

inline std::string NameOf(const phi::Place& place) {
  return place == phi::CPUPlace() ? "cpu" : "gpu";
}

inline auto KernelPlaces() {
  return testing::Values(phi::Place(phi::CPUPlace()),
                         phi::Place(phi::GPUPlace()));
}

class DualPath
    : public OperatorTest,
      public testing::WithParamInterface<std::tuple<Route, phi::Place>> {
 protected:
  void SetUp() override {
    if (DeviceCount(place()) == 0) GTEST_SKIP() << "no GPU";
  }

  static phi::Place place() { return std::get<phi::Place>(GetParam()); }

  template <typename T>
  void Set(const std::string& name, const phi::DDim& dims,
           const std::vector<T>& values) {
    Fill(Tensor(name), dims, values);
    fluid::TensorCopySync(*Tensor(name), place(), Tensor(name));
  }

  void Run(const fluid::OpDesc& desc) {
    for (const auto& slot : desc.Outputs()) {
      for (const std::string& name : slot.second) {
        if (name != fluid::kEmptyVarName) scope_.Var(name);
      }
    }
    const Route route = std::get<Route>(GetParam());
    RunOn(route, *fluid::OpRegistry::CreateOp(desc), scope_, place());
    EXPECT_EQ(LastKernel().name, desc.Type());
    EXPECT_EQ(LastKernel().is_phi, route == Route::kPhi);
    EXPECT_EQ(LastKernel().place, place());
  }

  // Into "out".
  void Run(const std::string& type, const fluid::VariableNameMap& inputs,
           const fluid::AttributeMap& attrs = {}) {
    Run({type, inputs, {{"Out", {"out"}}}, attrs});
  }

  template <typename T>
  void Expect(const std::string& name, const phi::DDim& dims,
              const std::vector<T>& values) {
    EXPECT_EQ(Tensor(name)->place(), place()) << name;
    EXPECT_EQ(Tensor(name)->dims(), dims) << name;
    EXPECT_EQ(Values<T>(*Tensor(name)), values) << name;
  }
};

#define INSTANTIATE_DUAL_PATH(Suite)                                      \
  INSTANTIATE_TEST_SUITE_P(                                               \
      On, Suite,                                                          \
      testing::Combine(testing::Values(Route::kLegacy, Route::kPhi),      \
                       KernelPlaces()),                                   \
      [](const auto& each) {                                              \
        return (std::get<Route>(each.param) == Route::kPhi ? "phi_"       \
                                                           : "legacy_") + \
               NameOf(std::get<phi::Place>(each.param));                  \
      })

}  // namespace fluid2phi::test
