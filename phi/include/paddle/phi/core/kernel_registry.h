// Registers a kernel function for a backend and a list of element types. The
// argument definitions come from the function's signature; the block after the
// macro may correct them.
//
//   PD_REGISTER_KERNEL(argmax, CPU, ALL_LAYOUT, my::ArgmaxKernel, float,
//   double) {
//     kernel->OutputAt(0).SetDataType(phi::DataType::INT64);
//   }
#pragma once

#include <typeinfo>
#include <utility>
#include <vector>

#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/kernel_context.h"
#include "paddle/phi/core/kernel_factory.h"
#include "paddle/phi/core/selected_rows.h"
#include "paddle/utils/optional.h"

namespace fluid2phi::internal {

template <typename Tensor, typename Base>
Tensor* Downcast(Base* tensor) {
  auto* result = TensorAs<Tensor>(tensor);
  PADDLE_ENFORCE(result != nullptr || tensor == nullptr,
                 ::common::errors::InvalidArgument(
                     "The kernel takes another kind of tensor."));
  return result;
}

template <typename Tensor, typename Base>
std::vector<Tensor*> DowncastAll(const std::vector<Base*>& tensors) {
  std::vector<Tensor*> result;
  result.reserve(tensors.size());
  for (Base* tensor : tensors) result.push_back(Downcast<Tensor>(tensor));
  return result;
}

template <typename Parameter, typename = void>
struct KernelParameter : AttributeParameter<Parameter> {};

template <typename Tensor>
struct KernelParameter<
    const Tensor&,
    std::enable_if_t<std::is_base_of_v<::phi::TensorBase, Tensor>>> {
  static constexpr Role kRole = Role::kInput;
  static const Tensor& Unbox(const ::phi::KernelContext& context,
                             size_t index) {
    const auto* tensor = Downcast<const Tensor>(context.inputs().Single(index));
    PADDLE_ENFORCE_NOT_NULL(
        tensor, ::common::errors::NotFound(
                    "Input %d of the kernel is not optional.", index));
    return *tensor;
  }
};

template <typename Tensor>
struct KernelParameter<const ::paddle::optional<Tensor>&> {
  static constexpr Role kRole = Role::kInput;
  static ::paddle::optional<Tensor> Unbox(const ::phi::KernelContext& context,
                                          size_t index) {
    const auto* tensor = Downcast<const Tensor>(context.inputs().Single(index));
    if (tensor == nullptr) return ::paddle::none;
    return *tensor;
  }
};

template <typename Tensor>
struct KernelParameter<const std::vector<const Tensor*>&> {
  static constexpr Role kRole = Role::kInput;
  static std::vector<const Tensor*> Unbox(const ::phi::KernelContext& context,
                                          size_t index) {
    return DowncastAll<const Tensor>(context.inputs().List(index));
  }
};

// The common list lives in the context, so that a repeated call allocates
// nothing.
struct DenseListParameter {
  static constexpr Role kRole = Role::kInput;
  static const std::vector<const ::phi::DenseTensor*>& Unbox(
      const ::phi::KernelContext& context, size_t index) {
    context.dense_lists_.resize(context.inputs().size());
    auto& list = context.dense_lists_[index];
    list.clear();
    for (const ::phi::TensorBase* tensor : context.inputs().List(index))
      list.push_back(Downcast<const ::phi::DenseTensor>(tensor));
    return list;
  }
};

template <>
struct KernelParameter<const std::vector<const ::phi::DenseTensor*>&>
    : DenseListParameter {};

template <typename Tensor>
struct KernelParameter<const ::paddle::optional<std::vector<const Tensor*>>&> {
  static constexpr Role kRole = Role::kInput;
  static ::paddle::optional<std::vector<const Tensor*>> Unbox(
      const ::phi::KernelContext& context, size_t index) {
    auto tensors = DowncastAll<const Tensor>(context.inputs().List(index));
    if (tensors.empty()) return ::paddle::none;
    return tensors;
  }
};

template <typename Tensor>
struct KernelParameter<Tensor*> {
  static_assert(!std::is_const_v<Tensor>,
                "Pass an input as const DenseTensor&.");
  static constexpr Role kRole = Role::kOutput;
  static Tensor* Unbox(const ::phi::KernelContext& context, size_t index) {
    return Downcast<Tensor>(context.outputs().Single(index));
  }
};

template <typename Tensor>
struct KernelParameter<std::vector<Tensor*>> {
  static constexpr Role kRole = Role::kOutput;
  static std::vector<Tensor*> Unbox(const ::phi::KernelContext& context,
                                    size_t index) {
    return DowncastAll<Tensor>(context.outputs().List(index));
  }
};

template <typename Parameter>
void DefineArgument(const ::phi::KernelKey& key,
                    ::phi::KernelArgsDef* definitions) {
  using Trait = KernelParameter<Parameter>;
  if constexpr (Trait::kRole == Role::kAttribute) {
    definitions->attribute_defs().push_back({Trait::kType});
  } else {
    (Trait::kRole == Role::kInput ? definitions->input_defs()
                                  : definitions->output_defs())
        .push_back(
            {key.backend(), key.layout(), key.dtype(), typeid(Parameter)});
  }
}

template <typename Signature, Signature kFunction>
struct BoxedKernel;

template <typename Context, typename... Parameters,
          void (*kFunction)(const Context&, Parameters...)>
struct BoxedKernel<void (*)(const Context&, Parameters...), kFunction> {
  static void Call(::phi::KernelContext* context) {
    Unboxer<KernelParameter<Parameters>...>::Call(
        kFunction, *context, context->GetDeviceContext<Context>());
  }
  static ::phi::Kernel Make(const ::phi::KernelKey& key) {
    ::phi::Kernel kernel(&Call, reinterpret_cast<void*>(kFunction));
    (DefineArgument<Parameters>(key, kernel.mutable_args_def()), ...);
    return kernel;
  }
};

using KernelAdjuster = void (*)(const ::phi::KernelKey&, ::phi::Kernel*);

// Throws AlreadyExists if that name and key are taken.
void AddKernel(const char* name, const ::phi::KernelKey& key,
               ::phi::Kernel (*make)(const ::phi::KernelKey&),
               KernelAdjuster adjust);

template <template <typename> class Boxed, typename... Elements>
bool RegisterKernels(const char* name, ::phi::Backend backend,
                     ::phi::DataLayout layout, KernelAdjuster adjust) {
  (AddKernel(name,
             {backend, layout, ::phi::CppTypeToDataType<Elements>::Type()},
             &Boxed<Elements>::Make, adjust),
   ...);
  return true;
}

}  // namespace fluid2phi::internal

#define PD_REGISTER_KERNEL(name, backend, layout, function, ...)         \
  FLUID2PHI_REGISTER_KERNEL(name##_##backend##_##layout, #name, backend, \
                            layout, function, __VA_ARGS__)

#define FLUID2PHI_REGISTER_KERNEL(id, name, backend, layout, function, ...) \
  template <typename T>                                                     \
  using f2p_boxed_##id = ::fluid2phi::internal::BoxedKernel<                \
      decltype(&function<T, ::phi::backend##Context>),                      \
      &function<T, ::phi::backend##Context>>;                               \
  static void f2p_adjust_##id(const ::phi::KernelKey&, ::phi::Kernel*);     \
  extern const bool f2p_kernel_##id;                                        \
  const bool f2p_kernel_##id =                                              \
      ::fluid2phi::internal::RegisterKernels<f2p_boxed_##id, __VA_ARGS__>(  \
          name, ::phi::Backend::backend, ::phi::DataLayout::layout,         \
          &f2p_adjust_##id);                                                \
  static void f2p_adjust_##id(const ::phi::KernelKey& kernel_key UNUSED,    \
                              ::phi::Kernel* kernel UNUSED)

// Keeps the registration of a kernel in a static library from being dropped.
#define PD_DECLARE_KERNEL(name, backend, layout) \
  FLUID2PHI_KEEP_ALIVE(f2p_kernel_##name##_##backend##_##layout)
