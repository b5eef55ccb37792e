#pragma once

#include <cblas.h>

#include "fluid.h"

#define FLUID2PHI_LIBRARY CPU

namespace fluid2phi::operators {
inline namespace FLUID2PHI_LIBRARY {

using KernelPlace = platform::CPUPlace;

template <typename Function>
void ForEach(const ExecutionContext& /*ctx*/, int64_t count,
             Function function) {
  for (int64_t index = 0; index < count; ++index) function(index);
}

// c += a b, for row-major matrices: a is [m, k] and b is [k, n] once
// transposed.
template <typename T>
void AddProduct(const ExecutionContext& /*ctx*/, int m, int n, int k,
                const T* a, bool trans_a, const T* b, bool trans_b, T* c) {
  const auto call = [&](auto gemm) {
    gemm(CblasRowMajor, trans_a ? CblasTrans : CblasNoTrans,
         trans_b ? CblasTrans : CblasNoTrans, m, n, k, 1, a, trans_a ? m : k, b,
         trans_b ? k : n, 1, c, n);
  };
  if constexpr (std::is_same_v<T, float>) {
    call(cblas_sgemm);
  } else {
    call(cblas_dgemm);
  }
}

}  // namespace FLUID2PHI_LIBRARY
}  // namespace fluid2phi::operators
