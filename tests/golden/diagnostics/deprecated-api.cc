// The tensor is the caller's, so it cannot be made with its shape and type.
// RUN: rewrite .
// RUN: rewrite . --python /bin/false
// SHOW: nothing
#include "paddle/extension.h"

void Fill(paddle::Tensor* out) {
  out->reshape({1});
  out->mutable_data<float>()[0] = 1;
}

paddle::Tensor Filled() {
  paddle::Tensor out(paddle::PlaceType::kCPU);
  Fill(&out);
  return out;
}

//--- launch.cu
#include "paddle/extension.h"

__global__ void Clear(float* out) { out[threadIdx.x] = 0; }

paddle::Tensor Cleared(const paddle::Tensor& x) {
  paddle::Tensor out(paddle::PlaceType::kGPU, x.shape());
  Clear<<<1, x.size(), 0, x.stream()>>>(out.mutable_data<float>(x.place()));
  return out;
}
