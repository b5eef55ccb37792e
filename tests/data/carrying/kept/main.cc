// Runs the operators that are named, and prints what each lists.
#include <iostream>

#include "paddle/fluid/framework/op_registry.h"

int main(int argc, char** argv) {
  namespace fluid = paddle::framework;
  for (int i = 1; i < argc; ++i) {
    fluid::Scope scope;
    fluid::TensorFromVector<float>({0}, scope.Var("x")->GetMutable<fluid::LoDTensor>());
    const auto* out = scope.Var("out")->GetMutable<fluid::LoDTensor>();
    fluid::OpRegistry::CreateOp(argv[i], {{"X", {"x"}}}, {{"Out", {"out"}}}, {})
        ->Run(scope, paddle::platform::CPUPlace());
    for (int64_t j = 0; j < out->numel(); ++j) std::cout << out->data<float>()[j] << ' ';
  }
}
