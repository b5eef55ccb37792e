#include <cblas.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <type_traits>

#include "cublas_v2.h"
#include "fault.h"

struct cublasContext {
  cudaStream_t stream = nullptr;
};

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  *handle = new cublasContext;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  delete handle;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  handle->stream = stream;
  return CUBLAS_STATUS_SUCCESS;
}

namespace fluid2phi::emulator {
namespace {

// Of the routines for the four types, in BLAS's order, the one for T.
template <typename T, typename... Routines>
auto For(Routines... routines) {
  constexpr int kIndex = std::is_same_v<T, float>       ? 0
                         : std::is_same_v<T, double>    ? 1
                         : std::is_same_v<T, cuComplex> ? 2
                                                        : 3;
  return std::get<kIndex>(std::tuple(routines...));
}
#define FLUID2PHI_CBLAS(name) \
  For<T>(cblas_s##name, cblas_d##name, cblas_c##name, cblas_z##name)

// CBLAS takes a complex scalar by its address.
template <typename T>
auto Scalar(const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return value;
  } else {
    return &value;
  }
}

CBLAS_TRANSPOSE Transposition(cublasOperation_t op) {
  return op == CUBLAS_OP_N   ? CblasNoTrans
         : op == CUBLAS_OP_T ? CblasTrans
                             : CblasConjTrans;
}

template <typename T>
void RequireMatrix(const T* start, size_t rows, size_t columns,
                   size_t leading) {
  if (rows > 0 && columns > 0)
    RequireOnDevice("cuBLAS", start,
                    ((columns - 1) * leading + rows) * sizeof(T));
}

template <typename T>
void RequireVector(const T* start, int count, int step) {
  RequireMatrix(start, 1, std::max(count, 0), std::abs(step));
}

cublasStatus_t QueueRoutine(cublasHandle_t handle,
                            std::function<void()> routine) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  return QueueHostWork(handle->stream, std::move(routine)) == cudaSuccess
             ? CUBLAS_STATUS_SUCCESS
             : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace

cublasStatus_t LackRoutine(cublasHandle_t handle, const char* name) {
  return QueueRoutine(handle, [name] {
    throw Fault{cudaErrorNotSupported, std::string(name) + " is not emulated"};
  });
}

template <typename T>
cublasStatus_t Blas<T>::GemmStridedBatched(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
    int m, int n, int k, const T* alpha, const T* a, int lda,
    long long stride_a, const T* b, int ldb, long long stride_b, const T* beta,
    T* c, int ldc, long long stride_c, int batch) {
  const int rows_a = op_a == CUBLAS_OP_N ? m : k;
  const int rows_b = op_b == CUBLAS_OP_N ? k : n;
  // On a GPU the products run at once, so they cannot add to one matrix.
  if (std::min({m, n, k, batch}) < 0 || lda < std::max(rows_a, 1) ||
      ldb < std::max(rows_b, 1) || ldc < std::max(m, 1) ||
      (batch > 1 && stride_c == 0 && n > 0 && m > 0))
    return CUBLAS_STATUS_INVALID_VALUE;
  return QueueRoutine(handle, [=, factor = *alpha, kept = *beta] {
    for (int i = 0; i < batch; ++i) {
      RequireMatrix(a + i * stride_a, rows_a, m + k - rows_a, lda);
      RequireMatrix(b + i * stride_b, rows_b, k + n - rows_b, ldb);
      RequireMatrix(c + i * stride_c, m, n, ldc);
      FLUID2PHI_CBLAS(gemm)(CblasColMajor, Transposition(op_a),
                            Transposition(op_b), m, n, k, Scalar(factor),
                            a + i * stride_a, lda, b + i * stride_b, ldb,
                            Scalar(kept), c + i * stride_c, ldc);
    }
  });
}

template <typename T>
cublasStatus_t Blas<T>::Gemv(cublasHandle_t handle, cublasOperation_t op, int m,
                             int n, const T* alpha, const T* a, int lda,
                             const T* x, int step_x, const T* beta, T* y,
                             int step_y) {
  if (m < 0 || n < 0 || lda < std::max(m, 1) || step_x == 0 || step_y == 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  return QueueRoutine(handle, [=, factor = *alpha, kept = *beta] {
    RequireMatrix(a, m, n, lda);
    RequireVector(x, op == CUBLAS_OP_N ? n : m, step_x);
    RequireVector(y, op == CUBLAS_OP_N ? m : n, step_y);
    FLUID2PHI_CBLAS(gemv)(CblasColMajor, Transposition(op), m, n,
                          Scalar(factor), a, lda, x, step_x, Scalar(kept), y,
                          step_y);
  });
}

template <typename T>
cublasStatus_t Blas<T>::Axpy(cublasHandle_t handle, int n, const T* alpha,
                             const T* x, int step_x, T* y, int step_y) {
  return QueueRoutine(handle, [=, factor = *alpha] {
    RequireVector(x, n, step_x);
    RequireVector(y, n, step_y);
    FLUID2PHI_CBLAS(axpy)(n, Scalar(factor), x, step_x, y, step_y);
  });
}

template <typename T>
cublasStatus_t Blas<T>::Copy(cublasHandle_t handle, int n, const T* x,
                             int step_x, T* y, int step_y) {
  return QueueRoutine(handle, [=] {
    RequireVector(x, n, step_x);
    RequireVector(y, n, step_y);
    FLUID2PHI_CBLAS(copy)(n, x, step_x, y, step_y);
  });
}

template <typename T>
cublasStatus_t Blas<T>::Scal(cublasHandle_t handle, int n, const T* alpha, T* x,
                             int step_x) {
  return QueueRoutine(handle, [=, factor = *alpha] {
    RequireVector(x, n, step_x);
    FLUID2PHI_CBLAS(scal)(n, Scalar(factor), x, step_x);
  });
}

template struct Blas<float>;
template struct Blas<double>;
template struct Blas<cuComplex>;
template struct Blas<cuDoubleComplex>;

}  // namespace fluid2phi::emulator
