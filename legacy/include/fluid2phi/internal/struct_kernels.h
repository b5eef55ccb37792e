// PD_REGISTER_STRUCT_KERNEL, which registers a fluid kernel in phi's syntax.
//
//   PD_REGISTER_STRUCT_KERNEL(negate, CPU, ALL_LAYOUT, Negate, float, double)
//   {}
//
// The body would describe the arguments of a phi kernel, so it is never run.
#pragma once

#include "paddle/fluid/framework/op_registry.h"
#include "paddle/phi/core/kernel_factory.h"

namespace fluid2phi::internal {

template <typename... Kernels>
struct KernelList {};

// A class with a call operator in place of Compute.
template <typename T, typename Functor>
struct FunctorKernel {
  using ELEMENT_TYPE = T;
  void Compute(const ::paddle::framework::ExecutionContext& ctx) const {
    Functor()(ctx);
  }
};

template <typename T, typename Kernel>
using AsKernel = std::conditional_t<
    std::is_base_of_v<::paddle::framework::OpKernelBase, Kernel>, Kernel,
    FunctorKernel<T, Kernel>>;

template <template <typename...> class Kernel, typename Context,
          typename... Elements>
using KernelsFor = KernelList<AsKernel<Elements, Kernel<Elements, Context>>...>;

template <typename Place, typename... Kernels>
bool RegisterOpKernelList(const char* type, const char* library,
                          KernelList<Kernels...> /*kernels*/) {
  return RegisterOpKernels<Place, Kernels...>(type, library, 0);
}

}  // namespace fluid2phi::internal

#define FLUID2PHI_STRUCT_KERNELS(type, library, Context, Kernel, ...) \
  FLUID2PHI_REGISTRATION(                                             \
      f2p_op_##type##_##library##_kernel,                             \
      RegisterOpKernelList<::paddle::platform::library##Place>(       \
          #type, #library,                                            \
          ::fluid2phi::internal::KernelsFor<Kernel, Context, __VA_ARGS__>()))

#define FLUID2PHI_STRUCT_KERNELS_ON_CPU(type, ...) \
  FLUID2PHI_STRUCT_KERNELS(type, CPU, ::phi::CPUContext, __VA_ARGS__)
#ifdef __CUDACC__
#define FLUID2PHI_STRUCT_KERNELS_ON_GPU(type, ...) \
  FLUID2PHI_STRUCT_KERNELS(type, CUDA, ::phi::GPUContext, __VA_ARGS__)
#else
#define FLUID2PHI_STRUCT_KERNELS_ON_GPU(...)
#endif

#define PD_REGISTER_STRUCT_KERNEL(type, backend, layout, ...)        \
  FLUID2PHI_STRUCT_KERNELS_ON_##backend(type, __VA_ARGS__)           \
      [[maybe_unused]] static void f2p_arguments_##type##_##backend( \
          [[maybe_unused]] const ::phi::KernelKey& kernel_key,       \
          [[maybe_unused]] ::phi::Kernel* kernel)
