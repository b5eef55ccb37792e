// What a fluid kernel sees: its slots, its attributes and its device.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "paddle/fluid/framework/operator_base.h"

namespace paddle::framework {

// The variables of one run, by slot. An absent one is null.
struct RuntimeContext {
  RuntimeContext(const VariableNameMap& input_names,
                 const VariableNameMap& output_names, const Scope& scope);

  VariableValueMap inputs;
  VariableValueMap outputs;
};

class ExecutionContext {
 public:
  using Slot = const std::string&;

  ExecutionContext(const OperatorBase& op, const Scope& scope,
                   const ::phi::DeviceContext& dev_ctx,
                   const RuntimeContext& variables);
#ifndef FLUID2PHI_SINCE_2_3
  ExecutionContext(const OperatorBase& op, const Scope& scope,
                   const platform::DeviceContext& dev_ctx,
                   const RuntimeContext& variables,
                   std::nullptr_t /*kernel_configs*/ = nullptr)
      : op_(op),
        scope_(scope),
        phi_context_(dev_ctx),
        fluid_context_(&dev_ctx),
        variables_(variables) {}
#endif

  const OperatorBase& GetOp() const { return op_; }
  const OperatorBase& op() const { return op_; }
  const std::string& Type() const { return op_.Type(); }
  const Scope& scope() const { return scope_; }

  platform::Place GetPlace() const { return phi_context_.GetPlace(); }
  // `Context` is one of fluid's or of phi's.
  template <typename Context>
  const Context& device_context() const {
    if constexpr (std::is_base_of_v<::phi::DeviceContext, Context>) {
      return static_cast<const Context&>(phi_context_);
    } else {
      return static_cast<const Context&>(device_context());
    }
  }
  FLUID2PHI_CHANGED_IN_2_3 const platform::DeviceContext& device_context()
      const {
#ifdef FLUID2PHI_SINCE_2_3
    return phi_context_;
#else
    return *static_cast<const platform::DeviceContext*>(fluid_context_);
#endif
  }
  FLUID2PHI_CHANGED_IN_2_3 const platform::CUDADeviceContext&
  cuda_device_context() const {
    RequireGpu();
    return device_context<platform::CUDADeviceContext>();
  }

  const AttributeMap& Attrs() const { return op_.Attrs(); }
  const Attribute& GetAttr(const std::string& name) const {
    return AttrReader(Attrs()).GetAttr(name);
  }
  bool HasAttr(const std::string& name) const { return op_.HasAttr(name); }
  template <typename T>
  const T& Attr(const std::string& name) const {
    return op_.Attr<T>(name);
  }

  std::string InputName(Slot slot) const { return op_.Input(slot); }
  std::string OutputName(Slot slot) const { return op_.Output(slot); }
  std::vector<std::string> InputNames(Slot slot) const {
    return op_.Inputs(slot);
  }
  std::vector<std::string> OutputNames(Slot slot) const {
    return op_.Outputs(slot);
  }
  const std::vector<std::string>& Inputs(Slot slot) const {
    return op_.Inputs(slot);
  }
  const std::vector<std::string>& Outputs(Slot slot) const {
    return op_.Outputs(slot);
  }
  size_t InputSize(Slot slot) const { return op_.Inputs(slot).size(); }
  size_t OutputSize(Slot slot) const { return op_.Outputs(slot).size(); }
  bool HasInput(Slot slot) const { return InputVar(slot) != nullptr; }
  bool HasOutput(Slot slot) const { return OutputVar(slot) != nullptr; }

  // Null if absent. The singular forms throw on a list.
  const Variable* InputVar(Slot slot) const;
  Variable* OutputVar(Slot slot) const;
  const std::vector<Variable*>& MultiInputVar(Slot slot) const {
    return SlotEntries(variables_.inputs, slot);
  }
  std::vector<Variable*> MultiOutputVar(Slot slot) const {
    return SlotEntries(variables_.outputs, slot);
  }

  // As a Tensor, SelectedRows gives its value.
  template <typename T>
  const T* Input(Slot slot) const {
    return Read<T>(InputVar(slot));
  }
  template <typename T>
  T* Output(Slot slot) const {
    return Write<T>(OutputVar(slot));
  }
  template <typename T>
  const std::vector<const T*> MultiInput(Slot slot) const {
    std::vector<const T*> values;
    for (const Variable* var : MultiInputVar(slot))
      values.push_back(Read<T>(var));
    return values;
  }
  template <typename T>
  std::vector<T*> MultiOutput(Slot slot) const {
    std::vector<T*> values;
    for (Variable* var : MultiOutputVar(slot)) values.push_back(Write<T>(var));
    return values;
  }

  template <typename T, typename Context>
  Tensor AllocateTmpTensor(const DDim& dims, const Context& dev_ctx) const {
    Tensor scratch;
    scratch.mutable_data<T>(dims, dev_ctx.GetPlace());
    return scratch;
  }

 private:
  void RequireGpu() const;
  template <typename T>
  static const T* Read(const Variable* var) {
    if (var == nullptr) return nullptr;
    if constexpr (std::is_base_of_v<T, Tensor>) {
      return GetLoDTensorOrSelectedRowsValueFromVar(*var);
    } else {
      return &var->Get<T>();
    }
  }
  template <typename T>
  static T* Write(Variable* var) {
    if (var == nullptr) return nullptr;
    if constexpr (std::is_base_of_v<T, Tensor>) {
      return GetMutableLoDTensorOrSelectedRowsValueFromVar(var);
    } else {
      return var->GetMutable<T>();
    }
  }

  const OperatorBase& op_;
  const Scope& scope_;
  const ::phi::DeviceContext& phi_context_;
  // Of a class that the dialects from 2.3 on do not have.
  const void* fluid_context_;
  const RuntimeContext& variables_;
};

}  // namespace paddle::framework
