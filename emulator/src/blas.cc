#include <cblas.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <type_traits>
#include <vector>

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

struct Product {
  int rows_a() const { return op_a == CUBLAS_OP_N ? m : k; }
  int rows_b() const { return op_b == CUBLAS_OP_N ? k : n; }
  int columns_a() const { return m + k - rows_a(); }
  int columns_b() const { return k + n - rows_b(); }

  cublasOperation_t op_a, op_b;
  int m, n, k, batch;
};

template <typename T>
struct Matrices {
  T* start;
  int leading;
  long long stride;
};

template <typename T>
void Multiply(const Product& product, T alpha, const T* a, int lda, const T* b,
              int ldb, T beta, T* c, int ldc) {
  FLUID2PHI_CBLAS(gemm)(CblasColMajor, Transposition(product.op_a),
                        Transposition(product.op_b), product.m, product.n,
                        product.k, Scalar(alpha), a, lda, b, ldb, Scalar(beta),
                        c, ldc);
}

std::vector<float> Widened(const half* start, size_t rows, size_t columns,
                           size_t leading) {
  if (rows == 0 || columns == 0) return {};
  return {start, start + (columns - 1) * leading + rows};
}

void Multiply(const Product& product, float alpha, const half* a, int lda,
              const half* b, int ldb, float beta, half* c, int ldc) {
  std::vector<float> sums = Widened(c, product.m, product.n, ldc);
  Multiply<float>(product, alpha,
                  Widened(a, product.rows_a(), product.columns_a(), lda).data(),
                  lda,
                  Widened(b, product.rows_b(), product.columns_b(), ldb).data(),
                  ldb, beta, sums.data(), ldc);
  for (size_t i = 0; i < sums.size(); ++i) {
    if (i % ldc < static_cast<size_t>(product.m)) c[i] = sums[i];
  }
}

template <typename T, typename Factor>
cublasStatus_t QueueProducts(cublasHandle_t handle, Product product,
                             Factor alpha, Matrices<const T> a,
                             Matrices<const T> b, Factor beta, Matrices<T> c) {
  // On a GPU the products run at once, so they cannot add to one matrix.
  if (std::min({product.m, product.n, product.k, product.batch}) < 0 ||
      a.leading < std::max(product.rows_a(), 1) ||
      b.leading < std::max(product.rows_b(), 1) ||
      c.leading < std::max(product.m, 1) ||
      (product.batch > 1 && c.stride == 0 && product.n > 0 && product.m > 0))
    return CUBLAS_STATUS_INVALID_VALUE;
  return QueueRoutine(handle, [=] {
    for (int i = 0; i < product.batch; ++i) {
      const T* left = a.start + i * a.stride;
      const T* right = b.start + i * b.stride;
      T* out = c.start + i * c.stride;
      RequireMatrix(left, product.rows_a(), product.columns_a(), a.leading);
      RequireMatrix(right, product.rows_b(), product.columns_b(), b.leading);
      RequireMatrix(out, product.m, product.n, c.leading);
      Multiply(product, alpha, left, a.leading, right, b.leading, beta, out,
               c.leading);
    }
  });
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
  return QueueProducts(handle, {op_a, op_b, m, n, k, batch}, *alpha,
                       Matrices<const T>{a, lda, stride_a}, {b, ldb, stride_b},
                       *beta, {c, ldc, stride_c});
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

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
    int m, int n, int k, const void* alpha, const void* a, cudaDataType type_a,
    int lda, long long stride_a, const void* b, cudaDataType type_b, int ldb,
    long long stride_b, const void* beta, void* c, cudaDataType type_c, int ldc,
    long long stride_c, int batch, cudaDataType compute,
    cublasGemmAlgo_t /*algorithm*/) {
  namespace emulator = fluid2phi::emulator;
  // The arguments only lend their types: that of the elements, and that of the
  // scalars.
  const auto queue = [&](auto element, auto scalar) {
    using T = decltype(element);
    using Given = decltype(scalar);
    using Factor = std::conditional_t<std::is_same_v<T, half>, float, T>;
    return emulator::QueueProducts<T, Factor>(
        handle, {op_a, op_b, m, n, k, batch}, *static_cast<const Given*>(alpha),
        {static_cast<const T*>(a), lda, stride_a},
        {static_cast<const T*>(b), ldb, stride_b},
        *static_cast<const Given*>(beta), {static_cast<T*>(c), ldc, stride_c});
  };
  const auto has_types = [&](cudaDataType element, cudaDataType scalar) {
    return type_a == element && type_b == element && type_c == element &&
           compute == scalar;
  };
  if (has_types(CUDA_R_16F, CUDA_R_16F)) return queue(half(), half());
  if (has_types(CUDA_R_16F, CUDA_R_32F)) return queue(half(), float());
  if (has_types(CUDA_R_32F, CUDA_R_32F)) return queue(float(), float());
  if (has_types(CUDA_R_64F, CUDA_R_64F)) return queue(double(), double());
  if (has_types(CUDA_C_32F, CUDA_C_32F)) return queue(cuComplex(), cuComplex());
  if (has_types(CUDA_C_64F, CUDA_C_64F))
    return queue(cuDoubleComplex(), cuDoubleComplex());
  return emulator::LackRoutine(handle, "a product of matrices of mixed types");
}
