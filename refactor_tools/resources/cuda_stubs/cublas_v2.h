// The arguments of a call are for nvcc to check.
#pragma once

#include <cuda_fp16.h>
#ifdef FLUID2PHI_NVIDIA_HEADERS
#include <cuComplex.h>
#endif

using cublasHandle_t = struct cublasContext*;
enum cublasStatus_t { CUBLAS_STATUS_SUCCESS };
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

#define FLUID2PHI_STUB(name)       \
  template <typename... Arguments> \
  cublasStatus_t cublas##name(Arguments...);
#define FLUID2PHI_STUB_EACH_TYPE(name) \
  FLUID2PHI_STUB(S##name)              \
  FLUID2PHI_STUB(D##name)              \
  FLUID2PHI_STUB(C##name)              \
  FLUID2PHI_STUB(Z##name)
FLUID2PHI_STUB_EACH_TYPE(axpy)
FLUID2PHI_STUB_EACH_TYPE(copy)
FLUID2PHI_STUB_EACH_TYPE(scal)
FLUID2PHI_STUB_EACH_TYPE(gemv)
FLUID2PHI_STUB_EACH_TYPE(gemm)
FLUID2PHI_STUB_EACH_TYPE(gemmBatched)
FLUID2PHI_STUB_EACH_TYPE(gemmStridedBatched)
FLUID2PHI_STUB_EACH_TYPE(geam)
FLUID2PHI_STUB_EACH_TYPE(trsm)
FLUID2PHI_STUB_EACH_TYPE(trsmBatched)
FLUID2PHI_STUB_EACH_TYPE(getrfBatched)
FLUID2PHI_STUB_EACH_TYPE(getriBatched)
FLUID2PHI_STUB_EACH_TYPE(getrsBatched)
FLUID2PHI_STUB_EACH_TYPE(matinvBatched)
FLUID2PHI_STUB(Create)
FLUID2PHI_STUB(Destroy)
FLUID2PHI_STUB(SetStream)
FLUID2PHI_STUB(SetMathMode)
FLUID2PHI_STUB(Hgemm)
FLUID2PHI_STUB(HgemmStridedBatched)
FLUID2PHI_STUB(SgemmEx)
FLUID2PHI_STUB(GemmEx)
FLUID2PHI_STUB(GemmBatchedEx)
FLUID2PHI_STUB(GemmStridedBatchedEx)
#undef FLUID2PHI_STUB_EACH_TYPE
#undef FLUID2PHI_STUB
