// The files of this folder are compiled once for each backend.
#pragma once

#include "backend.h"
#include "funcs/elements.h"
#include "paddle/phi/core/kernel_registry.h"

// A step in between, so that FLUID2PHI_BACKEND is expanded before it is pasted.
#define FLUID2PHI_KERNEL_ON(backend, name, ...) \
  PD_REGISTER_KERNEL(name, backend, ALL_LAYOUT, __VA_ARGS__)
#define FLUID2PHI_KERNEL(name, ...) \
  FLUID2PHI_KERNEL_ON(FLUID2PHI_BACKEND, name, __VA_ARGS__)

namespace phi {
namespace kernels = ::fluid2phi::kernels;
}  // namespace phi
