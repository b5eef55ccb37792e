#include <iostream>

#include "paddle/fluid/framework/op_registry.h"

int main() {
  namespace fw = paddle::framework;
  const paddle::platform::CPUPlace cpu;
  for (const char* type : {"shift_up", "shift_down"}) {
    fw::Scope scope;
    *scope.Var("x")->GetMutable<fw::LoDTensor>()->mutable_data<float>(fw::make_ddim({1}), cpu) = 4;
    scope.Var("out")->GetMutable<fw::LoDTensor>();
    fw::OpRegistry::CreateOp(type, {{"X", {"x"}}}, {{"Out", {"out"}}}, {})->Run(scope, cpu);
    std::cout << scope.Var("out")->Get<fw::LoDTensor>().data<float>()[0] << ' ';
  }
}
