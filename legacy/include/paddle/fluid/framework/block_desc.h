#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "paddle/fluid/framework/op_desc.h"
#include "paddle/fluid/framework/var_desc.h"

namespace paddle::framework {

// A program at build time: variables, and operators in order.
class BlockDesc {
 public:
  // Makes the variable if there is none of that name.
  VarDesc* Var(const std::string& name);
  // Null if there is none.
  VarDesc* FindVar(const std::string& name) const;
  VarDesc* FindVarRecursive(const std::string& name) const {
    return FindVar(name);
  }
  bool HasVar(const std::string& name) const {
    return FindVar(name) != nullptr;
  }

  OpDesc* AppendOp();
  size_t OpSize() const { return ops_.size(); }
  OpDesc* Op(int index) const { return ops_.at(index).get(); }

 private:
  std::map<std::string, std::unique_ptr<VarDesc>> vars_;
  std::vector<std::unique_ptr<OpDesc>> ops_;
};

}  // namespace paddle::framework
