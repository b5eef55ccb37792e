#pragma once

#include "fluid2phi/kernel_run.h"
#include "fluid2phi/routing.h"
#include "paddle/fluid/framework/op_registry.h"
#include "support.h"

namespace fluid2phi::test {

namespace fluid = paddle::framework;

class OperatorTest : public testing::Test {
 protected:
  void TearDown() override { SetRoutes(""); }

  fluid::LoDTensor* Tensor(const std::string& name) {
    return scope_.Var(name)->GetMutable<fluid::LoDTensor>();
  }

  void RunOp(const std::string& type, const fluid::VariableNameMap& inputs,
             const std::vector<std::string>& outputs,
             const fluid::AttributeMap& attrs = {},
             const phi::Place& place = phi::CPUPlace()) {
    for (const std::string& name : outputs) {
      if (name != fluid::kEmptyVarName) scope_.Var(name);
    }
    fluid::OpRegistry::CreateOp(type, inputs, {{"Out", outputs}}, attrs)
        ->Run(scope_, place);
  }

  fluid::Scope scope_;
};

}  // namespace fluid2phi::test
