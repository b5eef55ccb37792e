// cuBLAS's matrix products, column-major, by their definition.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

using cublasHandle_t = cudaStream_t*;
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };

inline int cublasCreate(cublasHandle_t* handle) {
  static cudaStream_t streams[64];
  static int used = 0;
  *handle = &streams[used++ % 64];
  return 0;
}

inline int cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  *handle = stream;
  return 0;
}

template <typename T>
int SimulatedGemms(cublasHandle_t handle, cublasOperation_t op_a,
                   cublasOperation_t op_b, int m, int n, int k, const T* alpha,
                   const T* a, int lda, int64_t stride_a, const T* b, int ldb,
                   int64_t stride_b, const T* beta, T* c, int ldc,
                   int64_t stride_c, int batch) {
  constexpr int kInvalidValue = 7;
  if (lda < (op_a == CUBLAS_OP_N ? m : k) ||
      ldb < (op_b == CUBLAS_OP_N ? k : n) || ldc < m ||
      (batch > 1 && stride_c < int64_t{m} * n))
    return kInvalidValue;
  return fluid2phi::test::RunOnSimulatedGpu(*handle, [&] {
    for (int64_t at = 0; at < int64_t{batch} * m * n; ++at) {
      const int64_t row = at % m;
      const int64_t column = at / m % n;
      const int64_t which = at / m / n;
      T sum = 0;
      for (int64_t i = 0; i < k; ++i) {
        sum += a[which * stride_a +
                 (op_a == CUBLAS_OP_N ? row + i * lda : i + row * lda)] *
               b[which * stride_b +
                 (op_b == CUBLAS_OP_N ? i + column * ldb : column + i * ldb)];
      }
      T& out = c[which * stride_c + row + column * ldc];
      out = *alpha * sum + (*beta == 0 ? 0 : *beta * out);
    }
  });
}

template <typename T>
int SimulatedGemm(cublasHandle_t handle, cublasOperation_t op_a,
                  cublasOperation_t op_b, int m, int n, int k, const T* alpha,
                  const T* a, int lda, const T* b, int ldb, const T* beta, T* c,
                  int ldc) {
  return SimulatedGemms(handle, op_a, op_b, m, n, k, alpha, a, lda, 0, b, ldb,
                        0, beta, c, ldc, 0, 1);
}

inline constexpr auto cublasSgemm = &SimulatedGemm<float>;
inline constexpr auto cublasDgemm = &SimulatedGemm<double>;
inline constexpr auto cublasSgemmStridedBatched = &SimulatedGemms<float>;
inline constexpr auto cublasDgemmStridedBatched = &SimulatedGemms<double>;
