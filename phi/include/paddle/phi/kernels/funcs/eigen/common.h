// Eigen views of a tensor's memory. They copy nothing.
//
//   auto y = EigenVector<T>::Flatten(*out);
//   y.device(*dev_ctx.eigen_device()) = EigenVector<T>::Flatten(x).exp();
#pragma once

#include "fluid2phi/internal/eigen_traits.h"
#include "paddle/phi/core/dense_tensor.h"

FLUID2PHI_DEFINE_EIGEN_TRAITS(::phi::dtype)

namespace phi {

template <int D>
struct EigenDim {
  using Type = Eigen::DSizes<Eigen::DenseIndex, D>;

  static Type From(const DDim& dims) {
    PADDLE_ENFORCE_EQ(
        dims.size(), D,
        errors::InvalidArgument("Shape %s cannot be viewed with %d axes.",
                                dims.to_str(), D));
    Type sizes;
    for (int axis = 0; axis != D; ++axis) sizes[axis] = dims[axis];
    return sizes;
  }
};

template <typename T, size_t D, int MajorType = Eigen::RowMajor,
          typename IndexType = Eigen::DenseIndex>
struct EigenTensor {
  using Type = Eigen::TensorMap<Eigen::Tensor<T, D, MajorType, IndexType>>;
  using ConstType =
      Eigen::TensorMap<Eigen::Tensor<const T, D, MajorType, IndexType>>;

  static Type From(DenseTensor& tensor, const DDim& dims) {
    return Type(tensor.data<T>(), EigenDim<D>::From(dims));
  }
  static ConstType From(const DenseTensor& tensor, const DDim& dims) {
    return ConstType(tensor.data<T>(), EigenDim<D>::From(dims));
  }
  static Type From(DenseTensor& tensor) { return From(tensor, tensor.dims()); }
  static ConstType From(const DenseTensor& tensor) {
    return From(tensor, tensor.dims());
  }
};

template <typename T, int MajorType = Eigen::RowMajor,
          typename IndexType = Eigen::DenseIndex>
struct EigenMatrix : EigenTensor<T, 2, MajorType, IndexType> {
  template <typename Tensor>
  static auto Reshape(Tensor&& tensor, int num_col_dims) {
    PADDLE_ENFORCE(
        num_col_dims > 0 && num_col_dims < tensor.dims().size(),
        errors::InvalidArgument("Shape %s cannot be split before axis %d.",
                                tensor.dims().to_str(), num_col_dims));
    return EigenMatrix::From(
        tensor, ::common::flatten_to_2d(tensor.dims(), num_col_dims));
  }
};

template <typename T, int MajorType = Eigen::RowMajor,
          typename IndexType = Eigen::DenseIndex>
struct EigenVector : EigenTensor<T, 1, MajorType, IndexType> {
  static typename EigenVector::Type Flatten(DenseTensor& tensor) {
    return EigenVector::From(tensor, {tensor.numel()});
  }
  static typename EigenVector::ConstType Flatten(const DenseTensor& tensor) {
    return EigenVector::From(tensor, {tensor.numel()});
  }
};

template <typename T, int MajorType = Eigen::RowMajor,
          typename IndexType = Eigen::DenseIndex>
struct EigenScalar {
  using Type = Eigen::TensorMap<
      Eigen::TensorFixedSize<T, Eigen::Sizes<>, MajorType, IndexType>>;
  using ConstType = Eigen::TensorMap<
      Eigen::TensorFixedSize<const T, Eigen::Sizes<>, MajorType, IndexType>>;

  static Type From(DenseTensor& tensor) { return Type(tensor.data<T>()); }
  static ConstType From(const DenseTensor& tensor) {
    return ConstType(tensor.data<T>());
  }
};

// The same view with int indices, which are faster on a GPU.
template <typename View>
auto To32BitIndex(View view) {
  constexpr int kRank = View::NumIndices;
  Eigen::DSizes<int, kRank> sizes;
  for (int axis = 0; axis != kRank; ++axis)
    sizes[axis] = static_cast<int>(view.dimension(axis));
  using Narrow =
      Eigen::Tensor<typename View::Scalar, kRank, Eigen::RowMajor, int>;
  return Eigen::TensorMap<Narrow, Eigen::Aligned>(view.data(), sizes);
}

}  // namespace phi
