// A tree's own test of examples/. It fails on a wrong value or shape, and prints
// the operators that ran a phi kernel.
#include <cmath>
#include <cstdio>

#include "fluid2phi/kernel_record.h"
#include "paddle/fluid/framework/op_registry.h"

USE_OP(row_peak);
USE_CPU_ONLY_OP(sequence_decay);
USE_OP(soft_clip);
USE_OP_DEVICE_KERNEL(soft_clip, NPU);

namespace fluid = paddle::framework;

int failures = 0;

void Expect(const std::string& type, const fluid::VariableNameMap& inputs, const fluid::VariableNameMap& outputs,
            const fluid::AttributeMap& attrs, const std::vector<float>& expected,
            const phi::Place& place = phi::CPUPlace()) {
  fluid::Scope scope;
  auto* x = scope.Var("x")->GetMutable<fluid::LoDTensor>();
  fluid::TensorFromVector<float>({0, 3, 4, 3}, x);
  x->Resize({2, 2});
  x->set_lod({{0, 2}});
  scope.Var("y");
  scope.Var("z");
  fluid::OpRegistry::CreateOp(type, inputs, outputs, attrs)->Run(scope, place);
  if (fluid2phi::LastKernel().is_phi) printf("phi:%s ", type.c_str());
  std::vector<float> actual;
  fluid::Tensor on_host;
  fluid::TensorCopySync(scope.FindVar("y")->Get<fluid::LoDTensor>(), paddle::platform::CPUPlace(), &on_host);
  fluid::TensorToVector(on_host, &actual);
  bool agrees = actual.size() == expected.size();
  for (size_t i = 0; agrees && i < actual.size(); ++i) agrees = std::abs(actual[i] - expected[i]) < 1e-3;

  // Shapes must also be known before the program runs.
  fluid::BlockDesc block;
  block.Var("x")->SetShape({2, 2});
  block.Var("y");
  block.Var("z");
  fluid::OpDesc description(type, inputs, outputs, attrs);
  description.CheckAttrs();
  description.InferShape(block);
  agrees &= block.Var("y")->GetShape().size() * 2 == expected.size();
  if (!agrees) printf("wrong:%s ", type.c_str());
  failures += !agrees;
}

int main() {
  fluid2phi::LoadDevicePlugin(EMULATED_DEVICE);
  const fluid::VariableNameMap x = {{"X", {"x"}}};
  const fluid::VariableNameMap y = {{"Out", {"y"}}};
  const fluid::VariableNameMap x_and_gradient = {{"X", {"x"}}, {"Out", {"x"}}, {"Out@GRAD", {"x"}}};
  const fluid::VariableNameMap gradient = {{"X@GRAD", {"y"}}};
  Expect("row_peak", x, {{"Peak", {"y"}}, {"Column", {"z"}}}, {}, {3, 4});
  Expect("sequence_decay", x, y, {{"rate", 0.5f}}, {0, 1.5, 2, 2.25});
  Expect("sequence_decay_grad", x_and_gradient, gradient, {{"rate", 0.5f}}, {1, 2.25, 2, 1.5});
  Expect("soft_clip", x, y, {{"limit", 4.0f}}, {0, 2.4, 2.8284, 2.4});
  Expect("soft_clip_grad", x_and_gradient, gradient, {{"limit", 4.0f}}, {0, 1.536, 1.4142, 1.536});
  Expect("soft_clip", x, y, {{"limit", 4.0f}}, {0, 2.4, 2.8284, 2.4}, paddle::platform::NPUPlace(0));
  return failures;
}
