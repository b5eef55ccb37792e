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
