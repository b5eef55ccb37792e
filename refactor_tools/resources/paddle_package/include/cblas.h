// The part of the CBLAS standard that operators use. Paddle's wheel has the
// library, but no header for it.
#pragma once

extern "C" {

enum CBLAS_ORDER { CblasRowMajor = 101, CblasColMajor };
enum CBLAS_TRANSPOSE { CblasNoTrans = 111, CblasTrans, CblasConjTrans };
enum CBLAS_UPLO { CblasUpper = 121, CblasLower };
enum CBLAS_DIAG { CblasNonUnit = 131, CblasUnit };
enum CBLAS_SIDE { CblasLeft = 141, CblasRight };
using CBLAS_LAYOUT = CBLAS_ORDER;

// Complex numbers are passed through void pointers, factors too.
#define WRAPPER_CBLAS(prefix, T, Factor)                                       \
  void cblas_##prefix##axpy(int n, Factor alpha, const T* x, int x_step, T* y, \
                            int y_step);                                       \
  void cblas_##prefix##copy(int n, const T* x, int x_step, T* y, int y_step);  \
  void cblas_##prefix##scal(int n, Factor alpha, T* x, int x_step);            \
  void cblas_##prefix##gemv(CBLAS_ORDER, CBLAS_TRANSPOSE, int m, int n,        \
                            Factor alpha, const T* a, int lda, const T* x,     \
                            int x_step, Factor beta, T* y, int y_step);        \
  void cblas_##prefix##gemm(CBLAS_ORDER, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE,     \
                            int m, int n, int k, Factor alpha, const T* a,     \
                            int lda, const T* b, int ldb, Factor beta, T* c,   \
                            int ldc);                                          \
  void cblas_##prefix##trsm(CBLAS_ORDER, CBLAS_SIDE, CBLAS_UPLO,               \
                            CBLAS_TRANSPOSE, CBLAS_DIAG, int m, int n,         \
                            Factor alpha, const T* a, int lda, T* b, int ldb);
#define WRAPPER_REAL_CBLAS(prefix, T)                    \
  WRAPPER_CBLAS(prefix, T, T)                            \
  T cblas_##prefix##asum(int n, const T* x, int x_step); \
  T cblas_##prefix##nrm2(int n, const T* x, int x_step); \
  T cblas_##prefix##dot(int n, const T* x, int x_step, const T* y, int y_step);

WRAPPER_REAL_CBLAS(s, float)
WRAPPER_REAL_CBLAS(d, double)
WRAPPER_CBLAS(c, void, const void*)
WRAPPER_CBLAS(z, void, const void*)

#undef WRAPPER_REAL_CBLAS
#undef WRAPPER_CBLAS
}
