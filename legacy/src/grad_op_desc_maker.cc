#include "paddle/fluid/framework/grad_op_desc_maker.h"

namespace paddle::framework {

std::string GradOpDescMakerBase::GradientOf(const std::string& variable) const {
  std::string gradient = GradVarName(variable);
  if (grad_to_var_ != nullptr) (*grad_to_var_)[gradient] = variable;
  return gradient;
}

GradOpDescMakerBase::Names GradOpDescMakerBase::InputGrad(
    const std::string& slot, bool drop_empty_grad) const {
  const Names variables = Input(slot);
  PADDLE_ENFORCE(
      !drop_empty_grad || variables.size() <= 1,
      platform::errors::Unavailable(
          "%s is a list, so its gradients must keep their positions: "
          "call InputGrad(\"%s\", false).",
          slot, slot));
  Names gradients;
  for (const std::string& variable : variables) {
    if (no_grad_set_.count(GradVarName(variable)) == 0) {
      gradients.push_back(GradientOf(variable));
    } else if (!drop_empty_grad) {
      gradients.emplace_back(kEmptyVarName);
    }
  }
  return gradients;
}

GradOpDescMakerBase::Names GradOpDescMakerBase::OutputGrad(
    const std::string& slot) const {
  Names gradients = Output(slot);
  for (std::string& name : gradients) name = GradientOf(name);
  return gradients;
}

}  // namespace paddle::framework
