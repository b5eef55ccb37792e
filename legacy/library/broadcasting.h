// The functors of eigen/eigen_function.h in Paddle 2.1.
#pragma once

#include "paddle/fluid/framework/eigen.h"

namespace paddle {
namespace operators {

template <typename Element, int Rank, typename Index = Eigen::DenseIndex,
          int Alignment = Eigen::Unaligned>
using RowMajorMap =
    Eigen::TensorMap<Eigen::Tensor<Element, Rank, Eigen::RowMajor, Index>,
                     Alignment>;

template <typename Device, typename T, int Rank>
struct EigenBroadcast {
  using Copies = Eigen::DSizes<Eigen::DenseIndex, Rank>;

  static void Eval(const Device& device, RowMajorMap<T, Rank> out,
                   RowMajorMap<const T, Rank> in, const Copies& copies) {
    out.device(device) = in.broadcast(copies);
  }
  static void Eval(const Device& device,
                   RowMajorMap<T, Rank, int, Eigen::Aligned> out,
                   RowMajorMap<const T, Rank, int, Eigen::Aligned> in,
                   const Copies& copies) {
    out.device(device) = in.broadcast(copies);
  }
};

// `shape` has two axes for each of the input's: its copies, and itself.
template <typename Device, typename T, int Rank>
struct EigenBroadcastGrad {
  static void Eval(const Device& device, RowMajorMap<T, 1> out,
                   RowMajorMap<const T, 1> in,
                   const Eigen::DSizes<Eigen::DenseIndex, Rank>& summed,
                   const Eigen::DSizes<Eigen::DenseIndex, Rank * 2>& shape) {
    out.device(device) =
        in.reshape(shape).sum(summed).reshape(out.dimensions());
  }
};

}  // namespace operators
}  // namespace paddle
