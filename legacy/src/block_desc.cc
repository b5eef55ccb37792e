#include "paddle/fluid/framework/block_desc.h"

namespace paddle::framework {

VarDesc* BlockDesc::Var(const std::string& name) {
  std::unique_ptr<VarDesc>& var = vars_[name];
  if (!var) var = std::make_unique<VarDesc>(name);
  return var.get();
}

VarDesc* BlockDesc::FindVar(const std::string& name) const {
  const auto found = vars_.find(name);
  return found == vars_.end() ? nullptr : found->second.get();
}

OpDesc* BlockDesc::AppendOp() {
  return ops_.emplace_back(std::make_unique<OpDesc>()).get();
}

}  // namespace paddle::framework
