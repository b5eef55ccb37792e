#include "wrapper/operator.h"

#include <stdexcept>

namespace wrapper {

std::map<std::string, const Operator*, std::less<>>& Operators() {
  static std::map<std::string, const Operator*, std::less<>> all;
  return all;
}

const Operator* FindOperator(std::string_view name) {
  const auto found = Operators().find(name);
  return found != Operators().end() ? found->second : nullptr;
}

const Function& FunctionOf(const Operator& op) {
  if (!op.function)
    throw std::invalid_argument(op.name + " is a gradient, and no function.");
  return *op.function;
}

std::string CustomName(const std::string& stem) {
  std::string name = kPackage + ("__" + stem);
  // Paddle takes a name with _grad anywhere in it for a gradient's.
  for (size_t at = 0; (at = name.find("_grad", at)) != std::string::npos;)
    name[++at] = 'G';
  return name;
}

}  // namespace wrapper
