// The functor of fc.h, for the CPU.
#pragma once

#include "paddle/fluid/framework/eigen.h"
#include "paddle/fluid/framework/operator.h"

namespace paddle {
namespace operators {
namespace math {

// y = x * weights + bias. Padded weights have four more columns.
template <typename DeviceContext, typename T>
class FCFunctor {
 public:
  void operator()(const DeviceContext& /*dev_ctx*/, int height, int width,
                  int depth, const T* x, const T* weights, T* y, const T* bias,
                  bool rectifies, bool is_padded) {
    PADDLE_ENFORCE_EQ(rectifies && bias == nullptr, false,
                      platform::errors::PermissionDenied(
                          "A layer without a bias cannot have relu."));
    using Matrix =
        Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    Eigen::Map<Matrix> result(y, height, width);
    result.noalias() =
        Eigen::Map<const Matrix>(x, height, depth) *
        Eigen::Map<const Matrix>(weights, depth, is_padded ? width + 4 : width)
            .leftCols(width);
    if (bias == nullptr) return;
    result.rowwise() += Eigen::Map<const Matrix>(bias, 1, width).row(0);
    if (rectifies) result = result.cwiseMax(static_cast<T>(0));
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
