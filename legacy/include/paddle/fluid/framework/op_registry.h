// The one header that an operator file needs, with the registration macros.
//
//   REGISTER_OPERATOR(negate, NegateOp, NegateOpMaker,
//   NegateGradMaker<OpDesc>); REGISTER_OP_CPU_KERNEL(negate,
//   NegateKernel<float>, NegateKernel<double>);
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "paddle/fluid/framework/grad_op_desc_maker.h"
#include "paddle/fluid/framework/inplace_op_inference.h"
#include "paddle/fluid/framework/no_need_buffer_vars_inference.h"
#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/framework/var_type_inference.h"
#include "paddle/fluid/imperative/dygraph_grad_maker.h"

namespace paddle::framework {

class OpRegistry {
 public:
  // Fills in default attributes, and throws if a slot or attribute is missing.
  static std::unique_ptr<OperatorBase> CreateOp(const std::string& type,
                                                const VariableNameMap& inputs,
                                                const VariableNameMap& outputs,
                                                AttributeMap attrs);
  static std::unique_ptr<OperatorBase> CreateOp(const OpDesc& op);
};

}  // namespace paddle::framework

namespace fluid2phi::internal {

template <typename Inference>
std::unordered_set<std::string> SlotsWithoutBuffer(
    const ::paddle::framework::InferNoNeedBufferVarsContext& ctx) {
  if constexpr (std::is_invocable_v<Inference, decltype(ctx)>) {
    return Inference()(ctx);
  } else {
    const ::paddle::framework::VariableNameMap inputs;
    return Inference(inputs, ctx.outputs(), ctx.attrs())();
  }
}

template <typename Part>
inline constexpr bool kMakesEagerGradient =
#ifndef FLUID2PHI_DIALECT_1_6
    std::is_same_v<Part, ::paddle::framework::EmptyGradOpMaker<
                             ::paddle::imperative::OpBase>> ||
#endif
    std::is_base_of_v<
        ::paddle::framework::SingleGradOpMaker<::paddle::imperative::OpBase>,
        Part> ||
    std::is_base_of_v<::paddle::imperative::GradOpBaseMakerBase, Part>;

template <typename Part>
void AddOperatorPart(::paddle::framework::OpInfo* info) {
  namespace fluid = ::paddle::framework;
  if constexpr (std::is_base_of_v<fluid::OperatorBase, Part>) {
    info->create = [](const std::string& type,
                      const fluid::VariableNameMap& inputs,
                      const fluid::VariableNameMap& outputs,
                      const fluid::AttributeMap& attrs)
        -> std::unique_ptr<fluid::OperatorBase> {
      // Not make_unique: the porter skips its body, and with it the members of
      // a template.
      return std::unique_ptr<fluid::OperatorBase>(
          new Part(type, inputs, outputs, attrs));
    };
  } else if constexpr (std::is_base_of_v<fluid::OpProtoAndCheckerMaker, Part>) {
    Part maker;
    static_cast<fluid::OpProtoAndCheckerMaker&>(maker)(&info->schema);
  } else if constexpr (kMakesEagerGradient<Part>) {
    // There is no eager mode, and it must not take the place of a maker for the
    // static graph.
  } else if constexpr (std::is_base_of_v<fluid::GradOpDescMakerBase, Part>) {
    info->make_grad_ops =
        [](const fluid::OpDesc& forward,
           const std::unordered_set<std::string>& no_grad_set) {
          const Part maker(forward, no_grad_set, nullptr);
          return static_cast<const fluid::GradOpDescMakerBase&>(maker)();
        };
  } else if constexpr (std::is_base_of_v<fluid::InferShapeBase, Part>) {
    info->infer_shape = [](fluid::InferShapeContext* ctx) { Part()(ctx); };
  } else if constexpr (std::is_base_of_v<fluid::VarTypeInference, Part>) {
    info->infer_var_type = [](fluid::InferVarTypeContext* ctx) { Part()(ctx); };
  } else if constexpr (std::is_base_of_v<fluid::NoNeedBufferVarsInference,
                                         Part>) {
    info->infer_no_need_buffer = &SlotsWithoutBuffer<Part>;
  } else if constexpr (std::is_base_of_v<fluid::InplaceOpInference, Part>) {
    info->infer_inplace = [](bool use_cuda) {
      return static_cast<const fluid::InplaceOpInference&>(Part())(use_cuda);
    };
  } else {
    // Macros that register many operators put void where one lacks it.
    static_assert(
        std::is_void_v<Part>,
        "REGISTER_OPERATOR takes an operator, makers and inference classes.");
  }
}

// FNV-1a, since a template cannot take a string.
constexpr uint64_t OperatorId(std::string_view type) {
  uint64_t id = 0xcbf29ce484222325;
  for (const char c : type)
    id = (id ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return id;
}

// From 2.4 on, a tree's YAML may declare attributes that the OpMaker lacks. A
// specialisation gives a second maker for those.
template <uint64_t kOperatorId>
struct ExtraAttributes {
  using Maker = void;
};

// The porter finds operators and kernels by the calls of these two functions.
template <typename... Parts>
bool RegisterOperator(const char* type) {
  auto& info = ::paddle::framework::OpInfoMap::Instance().AddOperator(type);
  (AddOperatorPart<Parts>(&info), ...);
  return true;
}

template <typename Kernel>
void RunOpKernel(const ::paddle::framework::ExecutionContext& ctx) {
  Kernel kernel;
  using Base = ::paddle::framework::OpKernelBase;
  if constexpr (std::is_convertible_v<Kernel*, Base*>) {
    static_cast<const Base&>(kernel).Compute(ctx);
  } else {
    // It derives from two kernels.
    kernel.Compute(ctx);
  }
}

void AddOpKernel(const char* type, const std::string& library,
                 const ::phi::Place& place, int customized_value,
                 ::phi::DataType dtype,
                 ::paddle::framework::OpKernelFunc kernel);

template <typename Place, typename... Kernels>
bool RegisterOpKernels(const char* type, const char* library,
                       int customized_value) {
  (AddOpKernel(type, library, Place(), customized_value,
               ::phi::CppTypeToDataType<typename Kernels::ELEMENT_TYPE>::Type(),
               &RunOpKernel<Kernels>),
   ...);
  return true;
}

// The list alternates element types and the functors that serve them.
template <typename Place, typename T, typename Functor, typename... Rest>
bool RegisterOpKernelFunctors(const char* type, const char* library) {
  AddOpKernel(
      type, library, Place(), 0, ::phi::CppTypeToDataType<T>::Type(),
      [](const ::paddle::framework::ExecutionContext& ctx) { Functor()(ctx); });
  if constexpr (sizeof...(Rest) > 0)
    RegisterOpKernelFunctors<Place, Rest...>(type, library);
  return true;
}

}  // namespace fluid2phi::internal

// Each ends in a complete declaration, as some files write no semicolon.
#define FLUID2PHI_REGISTRATION(flag, ...) \
  extern const bool flag;                 \
  const bool flag = ::fluid2phi::internal::__VA_ARGS__;

#define REGISTER_OPERATOR(type, ...)                                          \
  FLUID2PHI_REGISTRATION(                                                     \
      f2p_op_##type,                                                          \
      RegisterOperator<__VA_ARGS__,                                           \
                       ::fluid2phi::internal::ExtraAttributes<                \
                           ::fluid2phi::internal::OperatorId(#type)>::Maker>( \
          #type))
#define REGISTER_OP_WITHOUT_GRADIENT(type, ...) \
  REGISTER_OPERATOR(type, __VA_ARGS__)

#define REGISTER_OP_KERNEL_WITH_CUSTOM_TYPE(type, library, Place, variant, \
                                            value, ...)                    \
  FLUID2PHI_REGISTRATION(                                                  \
      f2p_op_##type##_##library##_##variant,                               \
      RegisterOpKernels<Place, __VA_ARGS__>(#type, #library, value))
#define REGISTER_OP_KERNEL(type, library, Place, ...)                  \
  REGISTER_OP_KERNEL_WITH_CUSTOM_TYPE(type, library, Place, kernel, 0, \
                                      __VA_ARGS__)
#define FLUID2PHI_REGISTER_OP_FUNCTORS(type, library, Place, ...) \
  FLUID2PHI_REGISTRATION(                                         \
      f2p_op_##type##_##library##_kernel,                         \
      RegisterOpKernelFunctors<Place, __VA_ARGS__>(#type, #library))

#define REGISTER_OP_CPU_KERNEL(type, ...) \
  REGISTER_OP_KERNEL(type, CPU, ::paddle::platform::CPUPlace, __VA_ARGS__)
#define REGISTER_OP_CPU_KERNEL_FUNCTOR(type, ...)                         \
  FLUID2PHI_REGISTER_OP_FUNCTORS(type, CPU, ::paddle::platform::CPUPlace, \
                                 __VA_ARGS__)

#ifdef __CUDACC__
#define REGISTER_OP_CUDA_KERNEL(type, ...) \
  REGISTER_OP_KERNEL(type, CUDA, ::paddle::platform::CUDAPlace, __VA_ARGS__)
#define REGISTER_OP_CUDA_KERNEL_FUNCTOR(type, ...)                          \
  FLUID2PHI_REGISTER_OP_FUNCTORS(type, CUDA, ::paddle::platform::CUDAPlace, \
                                 __VA_ARGS__)
#else
#define REGISTER_OP_CUDA_KERNEL(...)
#define REGISTER_OP_CUDA_KERNEL_FUNCTOR(...)
#endif

#ifdef PADDLE_WITH_ASCEND_CL
#define REGISTER_OP_NPU_KERNEL(type, ...) \
  REGISTER_OP_KERNEL(type, NPU, ::paddle::platform::NPUPlace, __VA_ARGS__)
#else
#define REGISTER_OP_NPU_KERNEL(...)
#endif

#define REGISTER_OP_NPU_KERNEL_FUNCTOR(...)
#define REGISTER_OP_XPU_KERNEL(...)
#define REGISTER_OP_XPU_KERNEL_FUNCTOR(...)

// These keep registrations in a static library from being dropped.
#define USE_OP_ITSELF(type) FLUID2PHI_KEEP_ALIVE(f2p_op_##type)
#define USE_NO_KERNEL_OP(type) USE_OP_ITSELF(type)
#define USE_OP_DEVICE_KERNEL(type, library) \
  FLUID2PHI_KEEP_ALIVE(f2p_op_##type##_##library##_kernel)
#define USE_CPU_ONLY_OP(type) \
  USE_OP_ITSELF(type);        \
  USE_OP_DEVICE_KERNEL(type, CPU)
#define USE_CUDA_ONLY_OP(type) \
  USE_OP_ITSELF(type);         \
  USE_OP_DEVICE_KERNEL(type, CUDA)
#define USE_OP_KERNEL(type) USE_OP_DEVICE_KERNEL(type, CPU)
#ifdef PADDLE_WITH_CUDA
#define USE_OP(type)     \
  USE_CPU_ONLY_OP(type); \
  USE_OP_DEVICE_KERNEL(type, CUDA)
#else
#define USE_OP(type) USE_CPU_ONLY_OP(type)
#endif

#ifdef FLUID2PHI_DIALECT_HYBRID
#include "fluid2phi/internal/struct_kernels.h"
#endif
