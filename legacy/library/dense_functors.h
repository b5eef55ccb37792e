// The functors of math_function.h.
#pragma once

#include <vector>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/for_range.h"
#include "paddle/phi/kernels/funcs/math_function.h"

namespace paddle {
namespace operators {
namespace math {

template <typename DeviceContext, typename T>
struct SetConstant {
  void operator()(const DeviceContext& dev_ctx, framework::Tensor* tensor,
                  T value) {
    phi::funcs::SetConstant<DeviceContext, T>()(dev_ctx, tensor, value);
  }
};

// phi's transpositions divide by each size, so they get no empty tensor.
template <typename DeviceContext, typename T>
struct TransposeNormal {
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& in,
                  framework::Tensor* out, const std::vector<int>& axes) {
    if (in.numel() == 0) return;
    phi::funcs::TransposeNormal<DeviceContext, T>()(dev_ctx, in, out, axes);
  }
};

template <typename DeviceContext, typename T, int Rank>
struct Transpose {
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& in,
                  framework::Tensor* out, const std::vector<int>& axes) {
    if (in.numel() == 0) return;
    phi::funcs::Transpose<DeviceContext, T, Rank>()(dev_ctx, in, out, axes);
  }
};

template <typename T>
struct AddRowElement {
  HOSTDEVICE void operator()(size_t i) const {
    out[i] = matrix[i] + row[i % width];
  }
  const T* matrix;
  const T* row;
  T* out;
  int64_t width;
};

template <typename DeviceContext, typename T>
struct RowwiseAdd {
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& matrix,
                  const framework::Tensor& row, framework::Tensor* out) {
    PADDLE_ENFORCE_EQ(
        row.numel() * matrix.dims()[0] == matrix.numel() &&
            out->dims() == matrix.dims(),
        true,
        platform::errors::InvalidArgument(
            "The row and the output must be as wide as the matrix."));
    platform::ForRange<DeviceContext>(dev_ctx, matrix.numel())(AddRowElement<T>{
        matrix.data<T>(), row.data<T>(), out->data<T>(), row.numel()});
  }
};

template <typename T>
struct SumElement {
  HOSTDEVICE void operator()(size_t i) const {
    T sum = 0;
    for (int64_t term = 0; term < terms; ++term)
      sum += matrix[i * sum_step + term * term_step];
    out[i] = sum * factor;
  }
  const T* matrix;
  T* out;
  int64_t sum_step;
  int64_t terms;
  int64_t term_step;
  T factor;
};

// Gives `out` one sum for each column or each row, times `factor`.
template <typename DeviceContext, typename T>
void SumMatrix(const DeviceContext& dev_ctx, const framework::Tensor& matrix,
               bool by_column, T factor, framework::Tensor* out) {
  const int64_t height = matrix.dims()[0];
  const int64_t width = framework::product(
      framework::slice_ddim(matrix.dims(), 1, matrix.dims().size()));
  PADDLE_ENFORCE_EQ(out->numel(), by_column ? width : height,
                    platform::errors::InvalidArgument(
                        "The output needs one element per sum."));
  T* sums = out->mutable_data<T>(dev_ctx.GetPlace());
  platform::ForRange<DeviceContext>(dev_ctx, out->numel())(
      by_column
          ? SumElement<T>{matrix.data<T>(), sums, 1, height, width, factor}
          : SumElement<T>{matrix.data<T>(), sums, width, width, 1, factor});
}

template <typename DeviceContext, typename T>
struct ColwiseSum {
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& matrix,
                  framework::Tensor* out) {
    SumMatrix(dev_ctx, matrix, /*by_column=*/true, T(1), out);
  }
};

template <typename DeviceContext, typename T>
struct RowwiseSum {
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& matrix,
                  framework::Tensor* out) {
    SumMatrix(dev_ctx, matrix, /*by_column=*/false, T(1), out);
  }
};

template <typename DeviceContext, typename T>
struct RowwiseMean {
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& matrix,
                  framework::Tensor* out) {
    SumMatrix(dev_ctx, matrix, /*by_column=*/false,
              static_cast<T>(1.0 / matrix.dims()[1]), out);
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
