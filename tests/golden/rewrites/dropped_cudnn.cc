// A file that today's cuDNN cannot build keeps nothing from changing.
// RUN: FLUID2PHI_CUDA_HEADERS=none rewrite . --devices cpu,gpu
//--- half.h
#include "paddle/fluid/framework/op_registry.h"
template <typename T> struct Sum { using Type = T; };
template <> struct Sum<paddle::platform::float16> { using Type = float; };
//--- recurrent.cu
#include "half.h"
void Describe() { paddle::platform::dynload::cudnnSetRNNDescriptor_v6(); }
Sum<paddle::platform::float16>::Type total;
