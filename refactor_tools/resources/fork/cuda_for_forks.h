// What a fork's headers expect of its build, and of the CUDA of their time.
#pragma once

#define EIGEN_USE_GPU

#if __has_include(<cudnn.h>)
#include <cudnn.h>
// Paddle declares a loader for each of these, which cuDNN 9 has dropped.
#if CUDNN_MAJOR >= 9
cudnnStatus_t cudnnGetRNNParamsSize(...);
cudnnStatus_t cudnnGetRNNTrainingReserveSize(...);
cudnnStatus_t cudnnGetRNNWorkspaceSize(...);
cudnnStatus_t cudnnRNNBackwardData(...);
cudnnStatus_t cudnnRNNBackwardDataEx(...);
cudnnStatus_t cudnnRNNBackwardWeights(...);
cudnnStatus_t cudnnRNNBackwardWeightsEx(...);
cudnnStatus_t cudnnRNNForwardInference(...);
cudnnStatus_t cudnnRNNForwardInferenceEx(...);
cudnnStatus_t cudnnRNNForwardTraining(...);
cudnnStatus_t cudnnRNNForwardTrainingEx(...);
cudnnStatus_t cudnnSetRNNDescriptor_v6(...);
cudnnStatus_t cudnnSetRNNPaddingMode(...);
#endif
#endif

#include <old_cub.h>
