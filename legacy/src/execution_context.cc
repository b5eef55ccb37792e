#include "paddle/fluid/framework/execution_context.h"

namespace paddle::framework {
namespace {

VariableValueMap FindVariables(const VariableNameMap& names,
                               const Scope& scope) {
  VariableValueMap variables;
  for (const auto& [slot, entries] : names) {
    auto& found = variables[slot];
    for (const std::string& name : entries)
      found.push_back(scope.FindVar(name));
  }
  return variables;
}

template <typename T>
T OnlyEntry(const std::map<std::string, std::vector<T>>& slots,
            const std::string& slot, T absent) {
  const std::vector<T>& entries = SlotEntries(slots, slot);
  PADDLE_ENFORCE_LE(
      entries.size(), 1,
      platform::errors::InvalidArgument("Slot %s takes one variable.", slot));
  return entries.empty() ? std::move(absent) : entries.front();
}

}  // namespace

std::string OperatorBase::Input(const std::string& slot) const {
  return OnlyEntry<std::string>(inputs_, slot, kEmptyVarName);
}

std::string OperatorBase::Output(const std::string& slot) const {
  return OnlyEntry<std::string>(outputs_, slot, kEmptyVarName);
}

RuntimeContext::RuntimeContext(const VariableNameMap& input_names,
                               const VariableNameMap& output_names,
                               const Scope& scope)
    : inputs(FindVariables(input_names, scope)),
      outputs(FindVariables(output_names, scope)) {}

ExecutionContext::ExecutionContext(const OperatorBase& op, const Scope& scope,
                                   const phi::DeviceContext& dev_ctx,
                                   const RuntimeContext& variables)
    : ExecutionContext(
          op, scope,
          *platform::DeviceContextPool::Instance().Get(dev_ctx.GetPlace()),
          variables) {}

const Variable* ExecutionContext::InputVar(Slot slot) const {
  return OnlyEntry<Variable*>(variables_.inputs, slot, nullptr);
}

Variable* ExecutionContext::OutputVar(Slot slot) const {
  return OnlyEntry<Variable*>(variables_.outputs, slot, nullptr);
}

void ExecutionContext::RequireGpu() const {
  PADDLE_ENFORCE(platform::is_gpu_place(GetPlace()),
                 platform::errors::PreconditionNotMet(
                     "%s runs on %s, not on a GPU.", Type(), GetPlace()));
}

}  // namespace paddle::framework
