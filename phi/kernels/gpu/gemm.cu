#include <cublas_v2.h>

#include <map>
#include <mutex>

#include "gpu/backend.h"

namespace fluid2phi::kernels {
namespace {

// One for each GPU, bound to its stream.
cublasHandle_t HandleFor(const phi::GPUContext& gpu) {
  static std::mutex mutex;
  static auto* const handles = new std::map<int, cublasHandle_t>;
  const std::lock_guard<std::mutex> lock(mutex);
  cublasHandle_t& handle = (*handles)[gpu.GetPlace().GetDeviceId()];
  if (handle == nullptr) {
    PADDLE_ENFORCE_GPU_SUCCESS(cublasCreate(&handle));
    PADDLE_ENFORCE_GPU_SUCCESS(cublasSetStream(handle, gpu.stream()));
  }
  return handle;
}

// cuBLAS is column-major, so it computes the transpose: b first.
template <typename T, typename Routine>
void MultiplyAll(const phi::GPUContext& gpu, const Gemm& gemm,
                 Routine routine) {
  const T one = 1;
  const T kept = gemm.accumulate ? 1 : 0;
  // Products that add to one matrix cannot run at once.
  const int at_once = gemm.out_stride == 0 ? 1 : gemm.batch;
  for (int i = 0; i < gemm.batch; i += at_once) {
    PADDLE_ENFORCE_GPU_SUCCESS(
        routine(HandleFor(gpu), gemm.transpose_b ? CUBLAS_OP_T : CUBLAS_OP_N,
                gemm.transpose_a ? CUBLAS_OP_T : CUBLAS_OP_N, gemm.columns,
                gemm.rows, gemm.inner, &one,
                reinterpret_cast<const T*>(gemm.b) + i * gemm.b_stride,
                gemm.transpose_b ? gemm.inner : gemm.columns, gemm.b_stride,
                reinterpret_cast<const T*>(gemm.a) + i * gemm.a_stride,
                gemm.transpose_a ? gemm.rows : gemm.inner, gemm.a_stride, &kept,
                reinterpret_cast<T*>(gemm.out), gemm.columns, gemm.out_stride,
                at_once));
  }
}

}  // namespace

void BackendEngine::Multiply(const Gemm& gemm) const {
  if (gemm.dtype == phi::DataType::FLOAT32) {
    MultiplyAll<float>(gpu_, gemm, cublasSgemmStridedBatched);
  } else {
    MultiplyAll<double>(gpu_, gemm, cublasDgemmStridedBatched);
  }
}

}  // namespace fluid2phi::kernels
