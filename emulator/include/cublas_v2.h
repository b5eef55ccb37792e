// cuBLAS on OpenBLAS. Scalars are read on the host, and matrices are by column.
#pragma once

#include "cuComplex.h"
#include "cuda_fp16.h"

using cublasHandle_t = struct cublasContext*;
enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };

enum cublasFillMode_t { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER };
enum cublasDiagType_t { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT };
enum cublasSideMode_t { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT };
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH };
enum cublasGemmAlgo_t {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
};
enum cudaDataType_t {
  CUDA_R_32F = 0,
  CUDA_R_64F = 1,
  CUDA_R_16F = 2,
  CUDA_C_32F = 4,
  CUDA_C_64F = 5
};
using cudaDataType = cudaDataType_t;

cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
// There are no tensor cores to choose.
inline cublasStatus_t cublasSetMathMode(cublasHandle_t /*handle*/,
                                        cublasMath_t /*mode*/) {
  return CUBLAS_STATUS_SUCCESS;
}

namespace fluid2phi::emulator {

// Queues a fault that names the routine.
cublasStatus_t LackRoutine(cublasHandle_t handle, const char* name);

// For float, double, cuComplex and cuDoubleComplex.
template <typename T>
struct Blas {
  static cublasStatus_t GemmStridedBatched(
      cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
      int m, int n, int k, const T* alpha, const T* a, int lda,
      long long stride_a, const T* b, int ldb, long long stride_b,
      const T* beta, T* c, int ldc, long long stride_c, int batch);
  static cublasStatus_t Gemm(cublasHandle_t handle, cublasOperation_t op_a,
                             cublasOperation_t op_b, int m, int n, int k,
                             const T* alpha, const T* a, int lda, const T* b,
                             int ldb, const T* beta, T* c, int ldc) {
    return GemmStridedBatched(handle, op_a, op_b, m, n, k, alpha, a, lda, 0, b,
                              ldb, 0, beta, c, ldc, 0, 1);
  }
  static cublasStatus_t Gemv(cublasHandle_t handle, cublasOperation_t op, int m,
                             int n, const T* alpha, const T* a, int lda,
                             const T* x, int step_x, const T* beta, T* y,
                             int step_y);
  static cublasStatus_t Axpy(cublasHandle_t handle, int n, const T* alpha,
                             const T* x, int step_x, T* y, int step_y);
  static cublasStatus_t Copy(cublasHandle_t handle, int n, const T* x,
                             int step_x, T* y, int step_y);
  static cublasStatus_t Scal(cublasHandle_t handle, int n, const T* alpha, T* x,
                             int step_x);
};

}  // namespace fluid2phi::emulator

#define FLUID2PHI_BLAS_ROUTINES(letter, T)                    \
  inline constexpr auto& cublas##letter##gemm =               \
      ::fluid2phi::emulator::Blas<T>::Gemm;                   \
  inline constexpr auto& cublas##letter##gemmStridedBatched = \
      ::fluid2phi::emulator::Blas<T>::GemmStridedBatched;     \
  inline constexpr auto& cublas##letter##gemv =               \
      ::fluid2phi::emulator::Blas<T>::Gemv;                   \
  inline constexpr auto& cublas##letter##axpy =               \
      ::fluid2phi::emulator::Blas<T>::Axpy;                   \
  inline constexpr auto& cublas##letter##copy =               \
      ::fluid2phi::emulator::Blas<T>::Copy;                   \
  inline constexpr auto& cublas##letter##scal =               \
      ::fluid2phi::emulator::Blas<T>::Scal;
FLUID2PHI_BLAS_ROUTINES(S, float)
FLUID2PHI_BLAS_ROUTINES(D, double)
FLUID2PHI_BLAS_ROUTINES(C, cuComplex)
FLUID2PHI_BLAS_ROUTINES(Z, cuDoubleComplex)
#undef FLUID2PHI_BLAS_ROUTINES

// The matrices have one type, which for halves is multiplied as float. The
// scalars have the type `compute`.
cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
    int m, int n, int k, const void* alpha, const void* a, cudaDataType type_a,
    int lda, long long stride_a, const void* b, cudaDataType type_b, int ldb,
    long long stride_b, const void* beta, void* c, cudaDataType type_c, int ldc,
    long long stride_c, int batch, cudaDataType compute,
    cublasGemmAlgo_t algorithm);
inline cublasStatus_t cublasGemmEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
    int m, int n, int k, const void* alpha, const void* a, cudaDataType type_a,
    int lda, const void* b, cudaDataType type_b, int ldb, const void* beta,
    void* c, cudaDataType type_c, int ldc, cudaDataType compute,
    cublasGemmAlgo_t algorithm) {
  return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a,
                                    type_a, lda, 0, b, type_b, ldb, 0, beta, c,
                                    type_c, ldc, 0, 1, compute, algorithm);
}
inline cublasStatus_t cublasSgemmEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
    int m, int n, int k, const float* alpha, const void* a, cudaDataType type_a,
    int lda, const void* b, cudaDataType type_b, int ldb, const float* beta,
    void* c, cudaDataType type_c, int ldc) {
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b,
                      type_b, ldb, beta, c, type_c, ldc, CUDA_R_32F,
                      CUBLAS_GEMM_DEFAULT);
}
inline cublasStatus_t cublasHgemmStridedBatched(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
    int m, int n, int k, const half* alpha, const half* a, int lda,
    long long stride_a, const half* b, int ldb, long long stride_b,
    const half* beta, half* c, int ldc, long long stride_c, int batch) {
  return cublasGemmStridedBatchedEx(
      handle, op_a, op_b, m, n, k, alpha, a, CUDA_R_16F, lda, stride_a, b,
      CUDA_R_16F, ldb, stride_b, beta, c, CUDA_R_16F, ldc, stride_c, batch,
      CUDA_R_16F, CUBLAS_GEMM_DEFAULT);
}
inline cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, int m, int n, int k,
                                  const half* alpha, const half* a, int lda,
                                  const half* b, int ldb, const half* beta,
                                  half* c, int ldc) {
  return cublasHgemmStridedBatched(handle, op_a, op_b, m, n, k, alpha, a, lda,
                                   0, b, ldb, 0, beta, c, ldc, 0, 1);
}

// Code that names these compiles, and has a fault if it calls one.
#define FLUID2PHI_LACKING_ROUTINE(name)                             \
  template <typename... Arguments>                                  \
  cublasStatus_t name(cublasHandle_t handle, const Arguments&...) { \
    return ::fluid2phi::emulator::LackRoutine(handle, #name);       \
  }
#define FLUID2PHI_LACKING_ROUTINES(name)   \
  FLUID2PHI_LACKING_ROUTINE(cublasS##name) \
  FLUID2PHI_LACKING_ROUTINE(cublasD##name) \
  FLUID2PHI_LACKING_ROUTINE(cublasC##name) \
  FLUID2PHI_LACKING_ROUTINE(cublasZ##name)
FLUID2PHI_LACKING_ROUTINES(geam)
FLUID2PHI_LACKING_ROUTINES(gemmBatched)
FLUID2PHI_LACKING_ROUTINES(getrfBatched)
FLUID2PHI_LACKING_ROUTINES(getriBatched)
FLUID2PHI_LACKING_ROUTINES(getrsBatched)
FLUID2PHI_LACKING_ROUTINES(matinvBatched)
FLUID2PHI_LACKING_ROUTINES(trsm)
FLUID2PHI_LACKING_ROUTINES(trsmBatched)
FLUID2PHI_LACKING_ROUTINE(cublasGemmBatchedEx)
#undef FLUID2PHI_LACKING_ROUTINE
#undef FLUID2PHI_LACKING_ROUTINES
