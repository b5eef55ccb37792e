#include "paddle/fluid/framework/scope.h"

#include <atomic>

namespace paddle::framework {

Variable* Scope::Var(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return &variables_[name];
}

Variable* Scope::Var(std::string* name) {
  static std::atomic<size_t> made = 0;
  const std::string unique = "@TEMPORARY@" + std::to_string(made++);
  if (name != nullptr) *name = unique;
  return Var(unique);
}

Variable* Scope::FindVar(const std::string& name) const {
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent_) {
    if (Variable* found = scope->FindLocalVar(name)) return found;
  }
  return nullptr;
}

Variable* Scope::FindLocalVar(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : &found->second;
}

void Scope::EraseVars(const std::vector<std::string>& names) {
  const std::lock_guard lock(mutex_);
  for (const std::string& name : names) variables_.erase(name);
}

Scope& Scope::NewScope() const {
  const std::lock_guard lock(mutex_);
  Scope& child = *children_.emplace_back(std::make_unique<Scope>());
  child.parent_ = this;
  return child;
}

void Scope::DeleteScope(Scope* child) const {
  const std::lock_guard lock(mutex_);
  children_.remove_if(
      [child](const auto& owned) { return owned.get() == child; });
}

void Scope::DropKids() {
  const std::lock_guard lock(mutex_);
  children_.clear();
}

}  // namespace paddle::framework
