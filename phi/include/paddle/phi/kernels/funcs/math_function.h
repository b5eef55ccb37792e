// Functors on whole tensors. The caller allocates the output.
#pragma once

#include <vector>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/core/utils/data_type.h"
#include "paddle/phi/kernels/funcs/eigen/common.h"

namespace fluid2phi::internal {

template <typename Context, typename T, int Axis>
struct MatrixSum {
  void operator()(const Context& dev_ctx, const ::phi::DenseTensor& matrix,
                  ::phi::DenseTensor* out) const {
    const auto values = ::phi::EigenMatrix<T>::From(matrix);
    PADDLE_ENFORCE_EQ(out->numel(), values.dimension(1 - Axis),
                      ::common::errors::InvalidArgument(
                          "The output needs one element per sum."));
    ::phi::EigenVector<T>::Flatten(*out).device(*dev_ctx.eigen_device()) =
        values.sum(Eigen::DSizes<int, 1>(Axis));
  }
};

}  // namespace fluid2phi::internal

namespace phi::funcs {

template <typename Context, typename T>
struct SetConstant {
  void operator()(const Context& dev_ctx, DenseTensor* tensor, T value) const {
    auto flat = EigenVector<T>::Flatten(*tensor);
    flat.device(*dev_ctx.eigen_device()) = flat.constant(value);
  }
};

// Allocates `tensor` in the type that it has.
void set_constant(const DeviceContext& dev_ctx, DenseTensor* tensor,
                  float value);

// Axis i of `out` is axis `axes[i]` of `in`.
template <typename Context, typename T, int Rank>
struct Transpose {
  void operator()(const Context& dev_ctx, const DenseTensor& in,
                  DenseTensor* out, const std::vector<int>& axes) const {
    Eigen::array<int, Rank> order;
    for (int i = 0; i < Rank; ++i) order[i] = axes.at(i);
    EigenTensor<T, Rank>::From(*out).device(*dev_ctx.eigen_device()) =
        EigenTensor<T, Rank>::From(in).shuffle(order);
  }
};

// Transpose, for a rank that is known only at run time.
template <typename Context, typename T>
void TransCompute(int rank, const Context& dev_ctx, const DenseTensor& in,
                  DenseTensor* out, const std::vector<int>& axes) {
  switch (rank) {
    case 1:
      return Transpose<Context, T, 1>()(dev_ctx, in, out, axes);
    case 2:
      return Transpose<Context, T, 2>()(dev_ctx, in, out, axes);
    case 3:
      return Transpose<Context, T, 3>()(dev_ctx, in, out, axes);
    case 4:
      return Transpose<Context, T, 4>()(dev_ctx, in, out, axes);
    case 5:
      return Transpose<Context, T, 5>()(dev_ctx, in, out, axes);
    case 6:
      return Transpose<Context, T, 6>()(dev_ctx, in, out, axes);
    default:
      PADDLE_THROW(errors::Unimplemented("Cannot transpose %d axes.", rank));
  }
}

// Adds `row` to each row of `matrix`.
template <typename Context, typename T>
struct RowwiseAdd {
  void operator()(const Context& dev_ctx, const DenseTensor& matrix,
                  const DenseTensor& row, DenseTensor* out) const {
    const auto rows = EigenMatrix<T>::From(matrix);
    PADDLE_ENFORCE_EQ(
        row.numel(), rows.dimension(1),
        errors::InvalidArgument("The row must be as wide as the matrix."));
    const Eigen::DSizes<Eigen::DenseIndex, 2> repeats(rows.dimension(0), 1);
    EigenMatrix<T>::From(*out).device(*dev_ctx.eigen_device()) =
        rows + EigenMatrix<T>::From(row, {1, row.numel()}).broadcast(repeats);
  }
};

template <typename Context, typename T>
struct ColwiseSum : ::fluid2phi::internal::MatrixSum<Context, T, 0> {};

template <typename Context, typename T>
struct RowwiseSum : ::fluid2phi::internal::MatrixSum<Context, T, 1> {};

}  // namespace phi::funcs
