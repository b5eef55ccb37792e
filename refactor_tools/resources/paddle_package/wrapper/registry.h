// The package's own table of kernels and InferMeta functions. Paddle's is not
// used, as it may hold an operator of the same name.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "paddle/phi/common/backend.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/device_context.h"
#include "paddle/phi/core/meta_tensor.h"
#include "paddle/utils/any.h"
#include "paddle/utils/optional.h"

namespace wrapper {

// One argument: the entries of a slot, of which some may be null, or else an
// attribute.
struct Value {
  std::vector<phi::TensorBase*> tensors;
  std::vector<phi::MetaTensor*> metas;
  paddle::any attribute;
};
using Values = std::vector<Value>;

class Kernel {
 public:
  // What the body of a PD_REGISTER_KERNEL may say of an argument.
  struct Definition {
    Definition& SetDataType(phi::DataType /*dtype*/) { return *this; }
    Definition& SetBackend(phi::Backend chosen) {
      backend = chosen;
      return *this;
    }
    phi::Backend backend = phi::Backend::UNDEFINED;
  };
  Definition& InputAt(size_t index);
  Definition& OutputAt(size_t index);

  void (*call)(const phi::DeviceContext&, const Values&) = nullptr;
  std::map<size_t, Definition> inputs;
  std::map<size_t, Definition> outputs;
};

// Takes a phi::MetaConfig as its last value, whether it reads it or not.
using InferMeta = void (*)(const Values&);

struct Functions {
  InferMeta infer_meta = nullptr;
  std::map<phi::Backend, std::map<phi::DataType, Kernel>> kernels;
};

Functions& FunctionsOf(std::string_view name);

namespace internal {

Kernel* NewKernel(const char* name, phi::Backend backend, phi::DataType dtype);
// These two throw.
const phi::TensorBase& Required(const Value& value);
void CheckCount(size_t given, size_t taken);

template <typename Tensor>
std::vector<Tensor*> TensorsIn(const Value& value) {
  if constexpr (std::is_same_v<const Tensor, const phi::MetaTensor>) {
    return {value.metas.begin(), value.metas.end()};
  } else {
    std::vector<Tensor*> entries;
    entries.reserve(value.tensors.size());
    for (phi::TensorBase* tensor : value.tensors)
      entries.push_back(static_cast<Tensor*>(tensor));
    return entries;
  }
}

template <typename Parameter>
struct Unbox {
  static const Parameter& From(const Value& value) {
    if constexpr (std::is_base_of_v<phi::TensorBase, Parameter>) {
      return static_cast<const Parameter&>(Required(value));
    } else if constexpr (std::is_same_v<Parameter, phi::MetaTensor>) {
      static const phi::MetaTensor absent;
      return value.metas.empty() ? absent : *value.metas.front();
    } else {
      return paddle::any_cast<const Parameter&>(value.attribute);
    }
  }
};

template <typename Tensor>
struct Unbox<Tensor*> {
  static Tensor* From(const Value& value) {
    return value.tensors.empty() ? nullptr : TensorsIn<Tensor>(value).front();
  }
};

template <typename Tensor>
struct Unbox<std::vector<Tensor*>> {
  static std::vector<Tensor*> From(const Value& value) {
    return TensorsIn<Tensor>(value);
  }
};

template <typename Tensor>
struct Unbox<paddle::optional<Tensor>> {
  static paddle::optional<Tensor> From(const Value& value) {
    if (value.tensors.empty()) return paddle::none;
    return Unbox<Tensor>::From(value);
  }
};

template <auto kFunction>
struct Boxed;

template <typename... Parameters, void (*kFunction)(Parameters...)>
struct Boxed<kFunction> {
  static void Call(const Values& values) {
    constexpr bool kTakesConfig =
        (std::is_same_v<Parameters, phi::MetaConfig> || ...);
    CheckCount(values.size() - 1, sizeof...(Parameters) - kTakesConfig);
    Unpack(values, std::index_sequence_for<Parameters...>());
  }
  template <size_t... kIndex>
  static void Unpack(const Values& values, std::index_sequence<kIndex...>) {
    kFunction(Unbox<std::decay_t<Parameters>>::From(values[kIndex])...);
  }
};

template <auto kFunction>
struct BoxedKernel;

template <typename Context, typename... Parameters,
          void (*kFunction)(const Context&, Parameters...)>
struct BoxedKernel<kFunction> {
  static void Call(const phi::DeviceContext& dev_ctx, const Values& values) {
    CheckCount(values.size(), sizeof...(Parameters));
    Unpack(static_cast<const Context&>(dev_ctx), values,
           std::index_sequence_for<Parameters...>());
  }
  template <size_t... kIndex>
  static void Unpack(const Context& dev_ctx, const Values& values,
                     std::index_sequence<kIndex...>) {
    kFunction(dev_ctx,
              Unbox<std::decay_t<Parameters>>::From(values[kIndex])...);
  }
};

template <typename Registration, typename... Types>
bool AddKernels(const char* name, phi::Backend backend) {
  const auto add = [&](phi::DataType dtype, auto call) {
    Kernel* kernel = NewKernel(name, backend, dtype);
    kernel->call = call;
    Registration::Define(kernel);
  };
  (add(phi::CppTypeToDataType<Types>::Type(),
       Registration::template Boxed<Types>::Call),
   ...);
  return true;
}

}  // namespace internal
}  // namespace wrapper
