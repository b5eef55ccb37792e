#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "paddle/fluid/framework/variable.h"

namespace paddle::framework {

// Variables by name. A scope owns its children, which see its variables.
class Scope {
 public:
  Scope() = default;

  // Makes the variable if this scope has none of that name.
  Variable* Var(const std::string& name);
  // Makes a variable with a name of its own, which `name` receives.
  Variable* Var(std::string* name = nullptr);
  // Null if there is none. FindVar also looks in the ancestors.
  Variable* FindVar(const std::string& name) const;
  Variable* FindLocalVar(const std::string& name) const;
  void EraseVars(const std::vector<std::string>& names);

  const Scope* parent() const { return parent_; }
  Scope& NewScope() const;
  void DeleteScope(Scope* child) const;
  void DropKids();

 private:
  const Scope* parent_ = nullptr;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::string, Variable> variables_;
  mutable std::list<std::unique_ptr<Scope>> children_;
};

}  // namespace paddle::framework
