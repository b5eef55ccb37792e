#include "wrapper/registry.h"

#include "wrapper/checks.h"

namespace wrapper {

Kernel::Definition& Kernel::InputAt(size_t index) { return inputs[index]; }
Kernel::Definition& Kernel::OutputAt(size_t index) { return outputs[index]; }

Functions& FunctionsOf(std::string_view name) {
  static std::map<std::string, Functions, std::less<>> all;
  const auto found = all.find(name);
  return found != all.end() ? found->second : all[std::string(name)];
}

Checks& ChecksOf(const std::string& op) {
  static std::map<std::string, Checks> all;
  const auto found = all.find(op);
  return found != all.end() ? found->second : all[op];
}

namespace internal {

Kernel* NewKernel(const char* name, phi::Backend backend, phi::DataType dtype) {
  return &FunctionsOf(name).kernels[backend][dtype];
}

const phi::TensorBase& Required(const Value& value) {
  if (value.tensors.empty())
    PADDLE_THROW(common::errors::NotFound("A required input is absent."));
  return *value.tensors.front();
}

void CheckCount(size_t given, size_t taken) {
  if (given == taken) return;
  PADDLE_THROW(common::errors::InvalidArgument(
      "operators.cc passes %d arguments to a function that takes %d.", given,
      taken));
}

}  // namespace internal
}  // namespace wrapper
