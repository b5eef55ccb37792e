// fluid loads cuBLAS at run time. Here the names are the library's own, so link
// it.
#pragma once

#include <cublas_v2.h>

namespace paddle::platform::dynload {

#define FLUID2PHI_USE_EACH_TYPE(name) \
  using ::cublasS##name, ::cublasD##name, ::cublasC##name, ::cublasZ##name
FLUID2PHI_USE_EACH_TYPE(axpy);
FLUID2PHI_USE_EACH_TYPE(copy);
FLUID2PHI_USE_EACH_TYPE(scal);
FLUID2PHI_USE_EACH_TYPE(gemv);
FLUID2PHI_USE_EACH_TYPE(gemm);
FLUID2PHI_USE_EACH_TYPE(gemmBatched);
FLUID2PHI_USE_EACH_TYPE(gemmStridedBatched);
FLUID2PHI_USE_EACH_TYPE(geam);
FLUID2PHI_USE_EACH_TYPE(trsm);
FLUID2PHI_USE_EACH_TYPE(trsmBatched);
FLUID2PHI_USE_EACH_TYPE(getrfBatched);
FLUID2PHI_USE_EACH_TYPE(getriBatched);
FLUID2PHI_USE_EACH_TYPE(getrsBatched);
FLUID2PHI_USE_EACH_TYPE(matinvBatched);
#undef FLUID2PHI_USE_EACH_TYPE

#ifdef CUBLAS_VER_MAJOR
using ::cublasGetMathMode, ::cublasGetPointerMode, ::cublasSetPointerMode;
#endif
using ::cublasCreate;
using ::cublasDestroy;
using ::cublasGemmBatchedEx;
using ::cublasGemmEx;
using ::cublasGemmStridedBatchedEx;
using ::cublasHgemm;
using ::cublasHgemmStridedBatched;
using ::cublasSetMathMode;
using ::cublasSetStream;
using ::cublasSgemmEx;

}  // namespace paddle::platform::dynload
