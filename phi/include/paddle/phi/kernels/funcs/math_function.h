// Functors on whole tensors. The caller allocates the output.
#pragma once

#include <vector>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/core/utils/data_type.h"
#include "paddle/phi/kernels/funcs/eigen/common.h"
#include "paddle/phi/kernels/funcs/for_range.h"

namespace fluid2phi::internal {

template <typename T>
struct FillElement {
  HOSTDEVICE void operator()(size_t i) const { out[i] = value; }
  T* out;
  T value;
};

template <typename T>
struct PermuteElement {
  static constexpr int kMaxRank = 9;
  HOSTDEVICE void operator()(size_t i) const {
    int64_t from = 0;
    int64_t rest = i;
    for (int axis = rank - 1; axis >= 0; --axis) {
      from += rest % sizes[axis] * steps[axis];
      rest /= sizes[axis];
    }
    out[i] = in[from];
  }
  const T* in;
  T* out;
  int rank;
  // For each axis of the output, its size and its stride in the input.
  int64_t sizes[kMaxRank];
  int64_t steps[kMaxRank];
};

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
    ForRange<Context>(dev_ctx, tensor->numel())(
        ::fluid2phi::internal::FillElement<T>{tensor->data<T>(), value});
  }
};

// Allocates `tensor` in the type that it has. One with memory keeps its place.
void set_constant(const DeviceContext& dev_ctx, DenseTensor* tensor,
                  float value);

// Axis i of `out` is axis `axes[i]` of `in`.
template <typename Context, typename T>
struct TransposeNormal {
  void operator()(const Context& dev_ctx, const DenseTensor& in,
                  DenseTensor* out, const std::vector<int>& axes) const {
    PADDLE_ENFORCE_EQ(in.numel(), out->numel(),
                      errors::InvalidArgument(
                          "A transposition keeps the number of elements."));
    ::fluid2phi::internal::PermuteElement<T> permute{
        in.data<T>(), out->data<T>(), in.dims().size(), {}, {}};
    const auto strides = ::common::stride(in.dims());
    for (int axis = 0; axis < permute.rank; ++axis) {
      permute.sizes[axis] = in.dims().at(axes.at(axis));
      permute.steps[axis] = strides[axes[axis]];
    }
    ForRange<Context>(dev_ctx, in.numel())(permute);
  }
};

template <typename Context, typename T, int Rank>
struct Transpose {
  void operator()(const Context& dev_ctx, const DenseTensor& in,
                  DenseTensor* out, const std::vector<int>& axes) const {
    PADDLE_ENFORCE_EQ(
        in.dims().size() == Rank && out->dims().size() == Rank, true,
        errors::InvalidArgument("Both tensors must have %d axes.", Rank));
    TransposeNormal<Context, T>()(dev_ctx, in, out, axes);
  }
};

template <typename Context, typename T>
void TransCompute(int /*rank*/, const Context& dev_ctx, const DenseTensor& in,
                  DenseTensor* out, const std::vector<int>& axes) {
  TransposeNormal<Context, T>()(dev_ctx, in, out, axes);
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
