// Example operators for fluid2phi, written the old way on purpose.

#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/platform/cuda_primitives.h"

namespace paddle {
namespace operators {

using platform::PADDLE_CUDA_NUM_THREADS;

// One thread walks each row.
template <typename T>
__global__ void FindRowPeaks(const T* x, int rows, int64_t width, T* peaks,
                             int64_t* columns) {
  CUDA_KERNEL_LOOP(row, rows) {
    const T* values = x + row * width;
    int64_t best = 0;
    for (int64_t column = 1; column < width; ++column) {
      if (values[best] < values[column]) best = column;
    }
    peaks[row] = values[best];
    columns[row] = best;
  }
}

template <typename T>
class RowPeakCUDAKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::Tensor>("X");
    auto* peak = ctx.Output<framework::Tensor>("Peak");
    auto* column = ctx.Output<framework::Tensor>("Column");

    const int rows = x->dims()[0];
    const int blocks = rows / PADDLE_CUDA_NUM_THREADS + 1;
    auto stream = ctx.cuda_device_context().stream();
    FindRowPeaks<T><<<blocks, PADDLE_CUDA_NUM_THREADS, 0, stream>>>(
        x->data<T>(), rows, x->dims()[1], peak->mutable_data<T>(ctx.GetPlace()),
        column->mutable_data<int64_t>(ctx.GetPlace()));
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OP_CUDA_KERNEL(row_peak, ops::RowPeakCUDAKernel<float>,
                        ops::RowPeakCUDAKernel<double>,
                        ops::RowPeakCUDAKernel<int>);
