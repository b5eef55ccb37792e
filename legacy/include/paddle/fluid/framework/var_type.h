#pragma once

#include <typeindex>

#include "paddle/fluid/framework/var_type_traits.h"

namespace paddle::framework {

template <typename T>
bool IsType(const std::type_index& type) {
  return type == typeid(T);
}

// Calls `visitor` with the variable's value.
template <typename Visitor>
void VisitVarType(const Variable& var, Visitor visitor) {
  if (var.IsType<LoDTensor>()) {
    visitor(var.Get<LoDTensor>());
  } else if (var.IsType<SelectedRows>()) {
    visitor(var.Get<SelectedRows>());
  } else if (var.IsType<LoDTensorArray>()) {
    visitor(var.Get<LoDTensorArray>());
  } else if (var.IsType<LoDRankTable>()) {
    visitor(var.Get<LoDRankTable>());
  } else {
    PADDLE_THROW(
        platform::errors::Unavailable("Cannot visit a variable of this type."));
  }
}

}  // namespace paddle::framework
