#include <cblas.h>

#include "cpu/cpu_engine.h"

namespace fluid2phi::kernels {
namespace {

template <typename T, typename Routine>
void MultiplyEach(const Gemm& gemm, Routine routine) {
  for (int i = 0; i < gemm.batch; ++i) {
    routine(CblasRowMajor, gemm.transpose_a ? CblasTrans : CblasNoTrans,
            gemm.transpose_b ? CblasTrans : CblasNoTrans, gemm.rows,
            gemm.columns, gemm.inner, T{1},
            reinterpret_cast<const T*>(gemm.a) + i * gemm.a_stride,
            gemm.transpose_a ? gemm.rows : gemm.inner,
            reinterpret_cast<const T*>(gemm.b) + i * gemm.b_stride,
            gemm.transpose_b ? gemm.inner : gemm.columns,
            gemm.accumulate ? T{1} : T{0},
            reinterpret_cast<T*>(gemm.out) + i * gemm.out_stride, gemm.columns);
  }
}

}  // namespace

void CpuEngine::Multiply(const Gemm& gemm) const {
  if (gemm.dtype == phi::DataType::FLOAT32) {
    MultiplyEach<float>(gemm, cblas_sgemm);
  } else {
    MultiplyEach<double>(gemm, cblas_dgemm);
  }
}

}  // namespace fluid2phi::kernels
