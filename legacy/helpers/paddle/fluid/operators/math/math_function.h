// The common tensor functors, for operator trees that do not bring their own.
// A port carries them along like any helper of the user's.
#pragma once

#include <vector>

#include "paddle/fluid/framework/eigen.h"
#include "paddle/fluid/framework/operator.h"
#include "paddle/phi/kernels/funcs/math_function.h"

namespace paddle {
namespace operators {
namespace math {

template <typename DeviceContext, typename T>
struct SetConstant {
  void operator()(const DeviceContext& dev_ctx, phi::DenseTensor* tensor,
                  T value) const {
    phi::funcs::SetConstant<DeviceContext, T>()(dev_ctx, tensor, value);
  }
};

// Axis i of `out` is axis `axes[i]` of `in`.
template <typename DeviceContext, typename T, int Rank>
struct Transpose {
  void operator()(const DeviceContext& dev_ctx, const phi::DenseTensor& in,
                  phi::DenseTensor* out, const std::vector<int>& axes) const {
    // phi's divides by each size.
    if (in.numel() == 0) return;
    phi::funcs::Transpose<DeviceContext, T, Rank>()(dev_ctx, in, out, axes);
  }
};

// Adds `row` to each row of `matrix`.
template <typename DeviceContext, typename T>
struct RowwiseAdd {
  void operator()(const DeviceContext& dev_ctx, const phi::DenseTensor& matrix,
                  const phi::DenseTensor& row, phi::DenseTensor* out) const {
    const auto rows = framework::EigenMatrix<T>::From(matrix);
    PADDLE_ENFORCE_EQ(row.numel(), rows.dimension(1),
                      platform::errors::InvalidArgument(
                          "The row must be as wide as the matrix."));
    const Eigen::DSizes<Eigen::DenseIndex, 2> repeats(rows.dimension(0), 1);
    framework::EigenMatrix<T>::From(*out).device(*dev_ctx.eigen_device()) =
        rows + framework::EigenMatrix<T>::From(row, {1, row.numel()})
                   .broadcast(repeats);
  }
};

template <typename DeviceContext, typename T, int Axis>
struct MatrixSum {
  void operator()(const DeviceContext& dev_ctx, const phi::DenseTensor& matrix,
                  phi::DenseTensor* out) const {
    const auto values = framework::EigenMatrix<T>::From(matrix);
    PADDLE_ENFORCE_EQ(out->numel(), values.dimension(1 - Axis),
                      platform::errors::InvalidArgument(
                          "The output needs one element per sum."));
    framework::EigenVector<T>::Flatten(*out).device(*dev_ctx.eigen_device()) =
        values.sum(Eigen::DSizes<int, 1>(Axis));
  }
};

template <typename DeviceContext, typename T>
struct ColwiseSum : MatrixSum<DeviceContext, T, 0> {};

template <typename DeviceContext, typename T>
struct RowwiseSum : MatrixSum<DeviceContext, T, 1> {};

}  // namespace math
}  // namespace operators
}  // namespace paddle
