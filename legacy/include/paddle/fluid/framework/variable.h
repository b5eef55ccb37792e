// A named cell of a Scope, holding one value of any type. Dense tensors and
// SelectedRows may be asked for by fluid's name or by phi's.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <typeindex>

#include "paddle/fluid/framework/lod_tensor_array.h"
#include "paddle/fluid/framework/selected_rows.h"

namespace paddle::framework {

class Variable {
 public:
  bool IsInitialized() const { return value_ != nullptr; }
  void Clear() { *this = Variable(); }
  // A proto::VarType::Type; RAW for a type of the user's own.
  int Type() const;

  template <typename T>
  bool IsType() const {
    // In fluid a LoDTensor variable is not a Tensor variable.
    return type_ == typeid(Stored<T>) &&
           (!std::is_same_v<T, Tensor> || made_as_tensor_);
  }

  template <typename T>
  const T& Get() const {
    return *static_cast<const Stored<T>*>(ValueAs(typeid(Stored<T>)));
  }

  // Makes the value if there is none.
  template <typename T>
  T* GetMutable() {
    if (!value_) {
      value_ = std::make_shared<Stored<T>>();
      type_ = typeid(Stored<T>);
      made_as_tensor_ = std::is_same_v<T, Tensor>;
    }
    return static_cast<Stored<T>*>(ValueAs(typeid(Stored<T>)));
  }

 private:
  template <typename T>
  using Stored = std::conditional_t<
      std::is_base_of_v<T, LoDTensor>, LoDTensor,
      std::conditional_t<std::is_base_of_v<T, SelectedRows>, SelectedRows, T>>;

  void* ValueAs(std::type_index type) const;

  std::shared_ptr<void> value_;
  std::type_index type_ = typeid(void);
  bool made_as_tensor_ = false;
};

const char* ToTypeName(int var_type);
inline proto::VarType::Type ToVarType(int var_type) {
  return static_cast<proto::VarType::Type>(var_type);
}

bool VarIsTensor(const Variable& var);
const Tensor* GetLoDTensorOrSelectedRowsValueFromVar(const Variable& var);
Tensor* GetMutableLoDTensorOrSelectedRowsValueFromVar(Variable* var);

}  // namespace paddle::framework
