// cuDNN's descriptors, each of which lives as long as its object.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "paddle/fluid/framework/operator.h"

// Plain CUDA kernels also include this, for the type in which they accumulate.
#if __has_include(<cudnn.h>) && defined(PADDLE_WITH_CUDA) && !defined(FLUID2PHI_CUDA_STAND_INS)
#include <cudnn.h>
#endif

namespace paddle {
namespace platform {

template <typename T>
struct CudnnDataType {
  using BatchNormParamType =
      std::conditional_t<std::is_same_v<T, double>, double, float>;
  using ScalingParamType = const BatchNormParamType;
#ifdef CUDNN_MAJOR
  static constexpr cudnnDataType_t type =
      std::is_same_v<T, double>  ? CUDNN_DATA_DOUBLE
      : std::is_same_v<T, float> ? CUDNN_DATA_FLOAT
                                 : CUDNN_DATA_HALF;
#endif

  static ScalingParamType* kOne() {
    static constexpr BatchNormParamType kValue = 1;
    return &kValue;
  }
  static ScalingParamType* kZero() {
    static constexpr BatchNormParamType kValue = 0;
    return &kValue;
  }
};

// Only an operator's choice of its kernel asks this.
inline bool CanCUDNNBeUsed(const framework::ExecutionContext& ctx) {
  return ctx.Attr<bool>("use_cudnn") && is_gpu_place(ctx.GetPlace());
}

#ifdef CUDNN_MAJOR
#define CUDNN_VERSION_MIN(major, minor, patch) \
  (CUDNN_VERSION >= (major) * 1000 + (minor) * 100 + (patch))

inline int CudnnVersion() { return static_cast<int>(cudnnGetVersion()); }

enum class DataLayout { kNHWC, kNCHW, kNCDHW, kNDHWC, kNCHW_VECT_C };
enum class PoolingMode {
  kMaximum,
  kMaximumDeterministic,
  kAverageExclusive,
  kAverageInclusive
};

inline cudnnTensorFormat_t GetCudnnTensorFormat(DataLayout layout) {
  PADDLE_ENFORCE_EQ(layout != DataLayout::kNCHW_VECT_C, true,
                    errors::Unimplemented("That layout has no tensor format."));
  return layout == DataLayout::kNHWC || layout == DataLayout::kNDHWC
             ? CUDNN_TENSOR_NHWC
             : CUDNN_TENSOR_NCHW;
}

inline cudnnPoolingMode_t GetPoolingMode(PoolingMode mode) {
  constexpr cudnnPoolingMode_t kModes[] = {
      CUDNN_POOLING_MAX, CUDNN_POOLING_MAX_DETERMINISTIC,
      CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING,
      CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING};
  return kModes[static_cast<int>(mode)];
}

template <typename Descriptor, cudnnStatus_t (*Create)(Descriptor*),
          cudnnStatus_t (*Destroy)(Descriptor)>
class OwnedDescriptor {
 public:
  OwnedDescriptor() { PADDLE_ENFORCE_CUDA_SUCCESS(Create(&desc_)); }
  OwnedDescriptor(const OwnedDescriptor&) = delete;
  OwnedDescriptor& operator=(const OwnedDescriptor&) = delete;
  ~OwnedDescriptor() { Destroy(desc_); }

  Descriptor desc() const { return desc_; }

 private:
  Descriptor desc_ = nullptr;
};

class ScopedTensorDescriptor
    : public OwnedDescriptor<cudnnTensorDescriptor_t,
                             cudnnCreateTensorDescriptor,
                             cudnnDestroyTensorDescriptor> {
 public:
  // With groups, it describes the channels of one, at the strides of all. As in
  // fluid, a tensor that has neither four nor five axes is left undescribed.
  cudnnTensorDescriptor_t descriptor(cudnnTensorFormat_t format,
                                     cudnnDataType_t type,
                                     std::vector<int> dims, int groups = 1) {
    const int rank = static_cast<int>(dims.size());
    if (rank != 4 && rank != 5) return desc();
    if (format == CUDNN_TENSOR_NCHW) {
      std::vector<int> strides(rank, 1);
      for (int axis = rank - 1; axis > 0; --axis)
        strides[axis - 1] = strides[axis] * dims[axis];
      if (groups > 1) dims[1] /= groups;
      return descriptor(type, dims, strides);
    }
    PADDLE_ENFORCE_CUDA_SUCCESS(
        rank == 4 ? cudnnSetTensor4dDescriptor(desc(), format, type, dims[0],
                                               dims[3], dims[1], dims[2])
                  : cudnnSetTensorNdDescriptorEx(desc(), format, type, rank,
                                                 dims.data()));
    return desc();
  }
  cudnnTensorDescriptor_t descriptor(cudnnDataType_t type,
                                     const std::vector<int>& dims,
                                     const std::vector<int>& strides) {
    PADDLE_ENFORCE_CUDA_SUCCESS(
        cudnnSetTensorNdDescriptor(desc(), type, static_cast<int>(dims.size()),
                                   dims.data(), strides.data()));
    return desc();
  }
  template <typename T>
  cudnnTensorDescriptor_t descriptor(DataLayout layout,
                                     const std::vector<int>& dims,
                                     int groups = 1) {
    return descriptor(GetCudnnTensorFormat(layout), CudnnDataType<T>::type,
                      dims, groups);
  }
  template <typename T>
  cudnnTensorDescriptor_t descriptor(const std::vector<int>& dims,
                                     const std::vector<int>& strides) {
    return descriptor(CudnnDataType<T>::type, dims, strides);
  }
};

class ScopedFilterDescriptor
    : public OwnedDescriptor<cudnnFilterDescriptor_t,
                             cudnnCreateFilterDescriptor,
                             cudnnDestroyFilterDescriptor> {
 public:
  // With groups, it describes the filters of one.
  cudnnFilterDescriptor_t descriptor(cudnnTensorFormat_t format,
                                     cudnnDataType_t type,
                                     std::vector<int> dims, int groups = 1) {
    if (groups > 1) dims[0] /= groups;
    PADDLE_ENFORCE_CUDA_SUCCESS(cudnnSetFilterNdDescriptor(
        desc(), type, format, static_cast<int>(dims.size()), dims.data()));
    return desc();
  }
  template <typename T>
  cudnnFilterDescriptor_t descriptor(DataLayout layout,
                                     const std::vector<int>& dims,
                                     int groups = 1) {
    return descriptor(GetCudnnTensorFormat(layout), CudnnDataType<T>::type,
                      dims, groups);
  }
};

class ScopedConvolutionDescriptor
    : public OwnedDescriptor<cudnnConvolutionDescriptor_t,
                             cudnnCreateConvolutionDescriptor,
                             cudnnDestroyConvolutionDescriptor> {
 public:
  cudnnConvolutionDescriptor_t descriptor(cudnnDataType_t type,
                                          const std::vector<int>& pads,
                                          const std::vector<int>& strides,
                                          const std::vector<int>& dilations) {
    PADDLE_ENFORCE_EQ(
        pads.size() == strides.size() && pads.size() == dilations.size(), true,
        errors::InvalidArgument(
            "Each axis needs a padding, a stride and a dilation."));
    PADDLE_ENFORCE_CUDA_SUCCESS(cudnnSetConvolutionNdDescriptor(
        desc(), static_cast<int>(pads.size()), pads.data(), strides.data(),
        dilations.data(), CUDNN_CROSS_CORRELATION,
        type == CUDNN_DATA_DOUBLE ? type : CUDNN_DATA_FLOAT));
    return desc();
  }
  template <typename T>
  cudnnConvolutionDescriptor_t descriptor(const std::vector<int>& pads,
                                          const std::vector<int>& strides,
                                          const std::vector<int>& dilations) {
    return descriptor(CudnnDataType<T>::type, pads, strides, dilations);
  }
};

class ScopedPoolingDescriptor
    : public OwnedDescriptor<cudnnPoolingDescriptor_t,
                             cudnnCreatePoolingDescriptor,
                             cudnnDestroyPoolingDescriptor> {
 public:
  cudnnPoolingDescriptor_t descriptor(PoolingMode mode,
                                      const std::vector<int>& window,
                                      const std::vector<int>& pads,
                                      const std::vector<int>& strides) {
    PADDLE_ENFORCE_EQ(
        window.size() == pads.size() && window.size() == strides.size(), true,
        errors::InvalidArgument(
            "Each axis needs a size, a padding and a stride."));
    PADDLE_ENFORCE_CUDA_SUCCESS(cudnnSetPoolingNdDescriptor(
        desc(), GetPoolingMode(mode), CUDNN_PROPAGATE_NAN,
        static_cast<int>(window.size()), window.data(), pads.data(),
        strides.data()));
    return desc();
  }
};

class ScopedSpatialTransformerDescriptor
    : public OwnedDescriptor<cudnnSpatialTransformerDescriptor_t,
                             cudnnCreateSpatialTransformerDescriptor,
                             cudnnDestroySpatialTransformerDescriptor> {
 public:
  template <typename T>
  cudnnSpatialTransformerDescriptor_t descriptor(int rank, const int* dims) {
    PADDLE_ENFORCE_CUDA_SUCCESS(cudnnSetSpatialTransformerNdDescriptor(
        desc(), CUDNN_SAMPLER_BILINEAR, CudnnDataType<T>::type, rank, dims));
    return desc();
  }
};

class ScopedActivationDescriptor
    : public OwnedDescriptor<cudnnActivationDescriptor_t,
                             cudnnCreateActivationDescriptor,
                             cudnnDestroyActivationDescriptor> {
 public:
  template <typename T>
  cudnnActivationDescriptor_t descriptor(const std::string& name,
                                         double limit = 0) {
    const bool is_clipped = name == "relu6" || name == "relux";
    PADDLE_ENFORCE_EQ(
        is_clipped || name == "identity" || name == "relu" ||
            name == "sigmoid" || name == "tanh",
        true, errors::Unimplemented("cuDNN has no activation %s.", name));
    const cudnnActivationMode_t mode =
        is_clipped          ? CUDNN_ACTIVATION_CLIPPED_RELU
        : name == "relu"    ? CUDNN_ACTIVATION_RELU
        : name == "sigmoid" ? CUDNN_ACTIVATION_SIGMOID
        : name == "tanh"    ? CUDNN_ACTIVATION_TANH
                            : CUDNN_ACTIVATION_IDENTITY;
    const double ceiling = name == "relu6" ? 6 : is_clipped ? limit : 0;
    PADDLE_ENFORCE_CUDA_SUCCESS(cudnnSetActivationDescriptor(
        desc(), mode, CUDNN_NOT_PROPAGATE_NAN, ceiling));
    return desc();
  }
};

class ScopedCTCLossDescriptor
    : public OwnedDescriptor<cudnnCTCLossDescriptor_t,
                             cudnnCreateCTCLossDescriptor,
                             cudnnDestroyCTCLossDescriptor> {
 public:
  template <typename T>
  cudnnCTCLossDescriptor_t descriptor() {
    PADDLE_ENFORCE_CUDA_SUCCESS(
        cudnnSetCTCLossDescriptor(desc(), CudnnDataType<T>::type));
    return desc();
  }
};

using ScopedRNNDescriptor =
    OwnedDescriptor<cudnnRNNDescriptor_t, cudnnCreateRNNDescriptor,
                    cudnnDestroyRNNDescriptor>;

class ScopedRNNTensorDescriptor
    : public OwnedDescriptor<cudnnRNNDataDescriptor_t,
                             cudnnCreateRNNDataDescriptor,
                             cudnnDestroyRNNDataDescriptor> {
 public:
  // Each sequence is padded with zeros to `steps`.
  cudnnRNNDataDescriptor_t descriptor(cudnnDataType_t type, int steps,
                                      int batch, int width, bool is_time_major,
                                      const std::vector<int>& lengths) {
    // Its bytes are a zero of every type.
    static double zero = 0;
    PADDLE_ENFORCE_CUDA_SUCCESS(cudnnSetRNNDataDescriptor(
        desc(), type,
        is_time_major ? CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_UNPACKED
                      : CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED,
        steps, batch, width, lengths.data(), &zero));
    return desc();
  }
  template <typename T>
  cudnnRNNDataDescriptor_t descriptor(int steps, int batch, int width,
                                      bool is_time_major,
                                      const std::vector<int>& lengths) {
    return descriptor(CudnnDataType<T>::type, steps, batch, width,
                      is_time_major, lengths);
  }
};

class ScopedDropoutDescriptor
    : public OwnedDescriptor<cudnnDropoutDescriptor_t,
                             cudnnCreateDropoutDescriptor,
                             cudnnDestroyDropoutDescriptor> {
 public:
  // Without a `state`, nothing is dropped. One that `is_seeded` goes on from
  // where it was.
  cudnnDropoutDescriptor_t descriptor(cudnnHandle_t handle,
                                      const ::phi::Place& /*place*/,
                                      bool is_seeded, float share,
                                      ::phi::DenseTensor* state, int seed,
                                      size_t state_bytes) {
    if (state == nullptr) {
      PADDLE_ENFORCE_CUDA_SUCCESS(
          cudnnSetDropoutDescriptor(desc(), handle, 0, nullptr, 0, 0));
      return desc();
    }
    uint8_t* bytes = state->data<uint8_t>();
    PADDLE_ENFORCE_CUDA_SUCCESS(
        is_seeded ? cudnnRestoreDropoutDescriptor(desc(), handle, share, bytes,
                                                  state->dims()[0], 0)
                  : cudnnSetDropoutDescriptor(desc(), handle, share, bytes,
                                              state_bytes, seed));
    return desc();
  }
};
#endif

}  // namespace platform
}  // namespace paddle
