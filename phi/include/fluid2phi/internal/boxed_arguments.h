// What kernels and InferMeta functions share: a flat list of arguments, and the
// means to read a function's parameter list as inputs, attributes and outputs.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "paddle/common/enforce.h"
#include "paddle/phi/core/attribute.h"

namespace fluid2phi::internal {

// Each parameter has a list of pointers: one, or any number for a list.
template <typename Pointer>
class TensorArguments {
 public:
  // The next parameter's list, to be filled.
  std::vector<Pointer>& Add() {
    if (size_ == lists_.size()) lists_.emplace_back();
    lists_[size_].clear();
    return lists_[size_++];
  }
  void Clear() { size_ = 0; }

  size_t size() const { return size_; }
  const std::vector<Pointer>& List(size_t parameter) const {
    return lists_.at(parameter);
  }
  // Null if absent.
  Pointer Single(size_t parameter) const {
    const std::vector<Pointer>& list = List(parameter);
    PADDLE_ENFORCE_LE(
        list.size(), 1,
        ::common::errors::InvalidArgument(
            "Parameter %d takes one tensor, not a list.", parameter));
    return list.empty() ? nullptr : list.front();
  }

 private:
  // Those past size_ are kept for their memory.
  std::vector<std::vector<Pointer>> lists_;
  size_t size_ = 0;
};

template <typename Tensor>
class BoxedArguments {
 public:
  void EmplaceBackInput(const Tensor* input) { inputs_.Add().push_back(input); }
  void EmplaceBackInputs(const std::vector<const Tensor*>& list) {
    inputs_.Add() = list;
  }
  void EmplaceBackAttr(::phi::Attribute value) {
    attributes_.push_back(
        owned_attributes_
            .emplace_back(
                std::make_shared<const ::phi::Attribute>(std::move(value)))
            .get());
  }
  void EmplaceBackOutput(Tensor* output) { outputs_.Add().push_back(output); }
  void EmplaceBackOutputs(const std::vector<Tensor*>& list) {
    outputs_.Add() = list;
  }

  // For callers that must not allocate: Clear() keeps the memory, and a
  // borrowed attribute is not copied.
  void Clear() {
    inputs_.Clear();
    attributes_.clear();
    owned_attributes_.clear();
    outputs_.Clear();
  }
  std::vector<const Tensor*>& AddInputs() { return inputs_.Add(); }
  void BorrowAttr(const ::phi::Attribute* value) {
    attributes_.push_back(value);
  }
  std::vector<Tensor*>& AddOutputs() { return outputs_.Add(); }

  const TensorArguments<const Tensor*>& inputs() const { return inputs_; }
  const TensorArguments<Tensor*>& outputs() const { return outputs_; }

  template <typename T>
  const T& AttrAt(size_t index) const {
    const T* value = std::get_if<T>(attributes_.at(index));
    PADDLE_ENFORCE_NOT_NULL(
        value, ::common::errors::InvalidArgument(
                   "Attribute %d is not of the parameter's type.", index));
    return *value;
  }

  void CheckCounts(size_t inputs, size_t attributes, size_t outputs) const {
    PADDLE_ENFORCE(inputs_.size() == inputs &&
                       attributes_.size() == attributes &&
                       outputs_.size() == outputs,
                   ::common::errors::InvalidArgument(
                       "The function takes %d inputs, %d attributes and %d "
                       "outputs, but got %d, %d and %d.",
                       inputs, attributes, outputs, inputs_.size(),
                       attributes_.size(), outputs_.size()));
  }

 private:
  TensorArguments<const Tensor*> inputs_;
  std::vector<const ::phi::Attribute*> attributes_;
  std::vector<std::shared_ptr<const ::phi::Attribute>> owned_attributes_;
  TensorArguments<Tensor*> outputs_;
};

// In the order in which parameters must come.
enum class Role { kInput, kAttribute, kOutput, kConfig };

template <typename T, typename... Alternatives>
constexpr size_t IndexIn(const std::variant<Alternatives...>* /*unused*/) {
  size_t index = 0;
  static_cast<void>(
      ((std::is_same_v<T, Alternatives> || (++index, false)) || ...));
  return index;
}

// Any parameter that is not a tensor.
template <typename Parameter>
struct AttributeParameter {
  using Value = std::decay_t<Parameter>;
  static constexpr size_t kIndex =
      IndexIn<Value>(static_cast<::phi::Attribute*>(nullptr));
  static_assert(
      kIndex < std::variant_size_v<::phi::Attribute>,
      "Pass an input as const DenseTensor& (const MetaTensor& in InferMeta), "
      "an output as a pointer, and an attribute as a type of phi::Attribute.");
  static constexpr Role kRole = Role::kAttribute;
  static constexpr auto kType = static_cast<::phi::AttributeType>(kIndex);

  template <typename Arguments>
  static const Value& Unbox(const Arguments& arguments, size_t index) {
    return arguments.template AttrAt<Value>(index);
  }
};

// Calls `function(leading..., parameters...)`, taking each parameter from
// `arguments` as its trait says.
template <typename... Traits>
class Unboxer {
 public:
  template <typename Function, typename Arguments, typename... Leading>
  static void Call(Function function, const Arguments& arguments,
                   const Leading&... leading) {
    static_assert(InOrder(),
                  "Parameters come as inputs, then attributes, then outputs.");
    constexpr size_t kAll = sizeof...(Traits);
    arguments.CheckCounts(Count(Role::kInput, kAll),
                          Count(Role::kAttribute, kAll),
                          Count(Role::kOutput, kAll));
    CallAt(std::index_sequence_for<Traits...>(), function, arguments,
           leading...);
  }

 private:
  static constexpr std::array<Role, sizeof...(Traits)> kRoles = {
      Traits::kRole...};

  static constexpr size_t Count(Role role, size_t end) {
    size_t count = 0;
    for (size_t i = 0; i != end; ++i) count += kRoles[i] == role ? 1 : 0;
    return count;
  }
  static constexpr bool InOrder() {
    for (size_t i = 1; i < kRoles.size(); ++i) {
      if (kRoles[i] < kRoles[i - 1]) return false;
    }
    return true;
  }
  template <size_t... kAt, typename Function, typename Arguments,
            typename... Leading>
  static void CallAt(std::index_sequence<kAt...> /*unused*/, Function function,
                     const Arguments& arguments, const Leading&... leading) {
    function(
        leading...,
        Traits::Unbox(arguments,
                      std::integral_constant<size_t, Count(Traits::kRole,
                                                           kAt)>::value)...);
  }
};

}  // namespace fluid2phi::internal
