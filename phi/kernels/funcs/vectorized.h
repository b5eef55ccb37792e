#pragma once

// Compiles a loop for AVX-512 and AVX2 too; the loader picks what the processor
// has. Clang cannot do that for templates.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__clang__) && \
    __GNUC__ >= 12
#define FLUID2PHI_VECTORIZED \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FLUID2PHI_VECTORIZED
#endif
