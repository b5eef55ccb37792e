// Example operators for fluid2phi, written the old way on purpose.

#include "soft_clip_op.h"

namespace ops = paddle::operators;
using GPU = paddle::platform::CUDADeviceContext;

REGISTER_OP_CUDA_KERNEL(soft_clip, ops::SoftClipKernel<GPU, float>,
                        ops::SoftClipKernel<GPU, double>);
REGISTER_OP_CUDA_KERNEL(soft_clip_grad, ops::SoftClipGradKernel<GPU, float>,
                        ops::SoftClipGradKernel<GPU, double>);
