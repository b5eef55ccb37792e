// Takes the place of Paddle's header, so that kernels are registered with this
// package alone.
#pragma once

#include "wrapper/registry.h"

#define PD_REGISTER_KERNEL(name, backend, layout, function, ...)             \
  namespace {                                                                \
  struct Kernels_##name##_##backend {                                        \
    template <typename T>                                                    \
    using Boxed = ::wrapper::internal::BoxedKernel<                          \
        &function<T, ::phi::backend##Context>>;                              \
    static void Define(::wrapper::Kernel* kernel);                           \
  };                                                                         \
  [[maybe_unused]] const bool kRegistered_##name##_##backend =               \
      ::wrapper::internal::AddKernels<Kernels_##name##_##backend,            \
                                      __VA_ARGS__>(#name,                    \
                                                   ::phi::Backend::backend); \
  }                                                                          \
  void Kernels_##name##_##backend::Define(                                   \
      [[maybe_unused]] ::wrapper::Kernel* kernel)
