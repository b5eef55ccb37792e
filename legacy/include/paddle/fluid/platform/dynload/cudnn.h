// fluid loads cuDNN at run time. Here the names are the library's own, so link
// it. Without cuDNN this header is empty, since every kernel includes it.
#pragma once

#if __has_include(<cudnn.h>) && !defined(FLUID2PHI_CUDA_STAND_INS) && \
    !defined(FLUID2PHI_EMULATED_CUDA)
#include <cudnn.h>

namespace paddle::platform::dynload {

using ::cudnnActivationBackward;
using ::cudnnActivationForward;
using ::cudnnAddTensor;
using ::cudnnBatchNormalizationBackward;
using ::cudnnBatchNormalizationBackwardEx;
using ::cudnnBatchNormalizationForwardInference;
using ::cudnnBatchNormalizationForwardTraining;
using ::cudnnBatchNormalizationForwardTrainingEx;
using ::cudnnConvolutionBackwardBias;
using ::cudnnConvolutionBackwardData;
using ::cudnnConvolutionBackwardFilter;
using ::cudnnConvolutionBiasActivationForward;
using ::cudnnConvolutionForward;
using ::cudnnCreate;
using ::cudnnCreateActivationDescriptor;
using ::cudnnCreateConvolutionDescriptor;
using ::cudnnCreateCTCLossDescriptor;
using ::cudnnCreateDropoutDescriptor;
using ::cudnnCreateFilterDescriptor;
using ::cudnnCreatePoolingDescriptor;
using ::cudnnCreateRNNDataDescriptor;
using ::cudnnCreateRNNDescriptor;
using ::cudnnCreateSpatialTransformerDescriptor;
using ::cudnnCreateTensorDescriptor;
using ::cudnnCTCLoss;
using ::cudnnDeriveBNTensorDescriptor;
using ::cudnnDestroy;
using ::cudnnDestroyActivationDescriptor;
using ::cudnnDestroyConvolutionDescriptor;
using ::cudnnDestroyCTCLossDescriptor;
using ::cudnnDestroyDropoutDescriptor;
using ::cudnnDestroyFilterDescriptor;
using ::cudnnDestroyPoolingDescriptor;
using ::cudnnDestroyRNNDataDescriptor;
using ::cudnnDestroyRNNDescriptor;
using ::cudnnDestroySpatialTransformerDescriptor;
using ::cudnnDestroyTensorDescriptor;
using ::cudnnDropoutGetStatesSize;
using ::cudnnFindConvolutionBackwardDataAlgorithmEx;
using ::cudnnFindConvolutionBackwardFilterAlgorithm;
using ::cudnnFindConvolutionBackwardFilterAlgorithmEx;
using ::cudnnFindConvolutionForwardAlgorithmEx;
using ::cudnnGetActivationDescriptor;
using ::cudnnGetBatchNormalizationBackwardExWorkspaceSize;
using ::cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize;
using ::cudnnGetBatchNormalizationTrainingExReserveSpaceSize;
using ::cudnnGetConvolutionBackwardDataAlgorithm_v7;
using ::cudnnGetConvolutionBackwardDataWorkspaceSize;
using ::cudnnGetConvolutionBackwardFilterAlgorithm_v7;
using ::cudnnGetConvolutionBackwardFilterAlgorithmMaxCount;
using ::cudnnGetConvolutionBackwardFilterWorkspaceSize;
using ::cudnnGetConvolutionForwardAlgorithm_v7;
using ::cudnnGetConvolutionForwardWorkspaceSize;
using ::cudnnGetConvolutionNdDescriptor;
using ::cudnnGetConvolutionNdForwardOutputDim;
using ::cudnnGetCTCLossDescriptor;
using ::cudnnGetCTCLossWorkspaceSize;
using ::cudnnGetErrorString;
using ::cudnnGetFilterNdDescriptor;
using ::cudnnGetPoolingNdDescriptor;
using ::cudnnGetTensorNdDescriptor;
using ::cudnnGetVersion;
using ::cudnnPoolingBackward;
using ::cudnnPoolingForward;
using ::cudnnRestoreDropoutDescriptor;
using ::cudnnSetActivationDescriptor;
using ::cudnnSetConvolution2dDescriptor;
using ::cudnnSetConvolutionGroupCount;
using ::cudnnSetConvolutionMathType;
using ::cudnnSetConvolutionNdDescriptor;
using ::cudnnSetCTCLossDescriptor;
using ::cudnnSetDropoutDescriptor;
using ::cudnnSetFilter4dDescriptor;
using ::cudnnSetFilterNdDescriptor;
using ::cudnnSetPooling2dDescriptor;
using ::cudnnSetPoolingNdDescriptor;
using ::cudnnSetRNNDataDescriptor;
using ::cudnnSetSpatialTransformerNdDescriptor;
using ::cudnnSetStream;
using ::cudnnSetTensor4dDescriptor;
using ::cudnnSetTensor4dDescriptorEx;
using ::cudnnSetTensorNdDescriptor;
using ::cudnnSetTensorNdDescriptorEx;
using ::cudnnSoftmaxBackward;
using ::cudnnSoftmaxForward;
using ::cudnnSpatialTfGridGeneratorBackward;
using ::cudnnSpatialTfGridGeneratorForward;
using ::cudnnSpatialTfSamplerBackward;
using ::cudnnSpatialTfSamplerForward;
using ::cudnnTransformTensor;
#if CUDNN_MAJOR >= 8
using ::cudnnSetRNNDescriptor_v8;
#else
using ::cudnnGetConvolutionBackwardDataAlgorithm;
using ::cudnnGetConvolutionBackwardFilterAlgorithm;
using ::cudnnGetConvolutionForwardAlgorithm;
using ::cudnnSetRNNDescriptor;
#endif
#if CUDNN_MAJOR < 9
using ::cudnnGetRNNParamsSize;
using ::cudnnGetRNNTrainingReserveSize;
using ::cudnnGetRNNWorkspaceSize;
using ::cudnnRNNBackwardData;
using ::cudnnRNNBackwardDataEx;
using ::cudnnRNNBackwardWeights;
using ::cudnnRNNBackwardWeightsEx;
using ::cudnnRNNForwardInference;
using ::cudnnRNNForwardInferenceEx;
using ::cudnnRNNForwardTraining;
using ::cudnnRNNForwardTrainingEx;
using ::cudnnSetRNNDescriptor_v6;
using ::cudnnSetRNNPaddingMode;
#endif

}  // namespace paddle::platform::dynload
#endif
