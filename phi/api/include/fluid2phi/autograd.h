// Gradients of what eager mode has recorded.
//
//   fluid2phi::SetStopGradient(x, false);
//   fluid2phi::Backward((x * x).sum());
//   paddle::Tensor twice_x = fluid2phi::GradOf(x);
#pragma once

#include "paddle/phi/api/include/tensor.h"

namespace fluid2phi {

// True for a new tensor. False makes a float16, float32 or float64 tensor a
// leaf that collects its gradient, and true cuts a tensor off from its past.
bool StopsGradient(const paddle::Tensor& tensor);
void SetStopGradient(const paddle::Tensor& tensor, bool stop);
// Not the result of a recorded operation.
bool IsLeaf(const paddle::Tensor& tensor);
// The same memory, with no past.
paddle::Tensor Detach(const paddle::Tensor& tensor);

// Adds to the gradient of each leaf, or on an error to none. An undefined
// `grad` is all ones. The record stays, so it can be called again.
void Backward(const paddle::Tensor& tensor, const paddle::Tensor& grad = {});
// Undefined until Backward() has reached the leaf.
paddle::Tensor GradOf(const paddle::Tensor& leaf);
void ClearGrad(const paddle::Tensor& leaf);

// Throws for a leaf that needs a gradient.
void CheckWritable(const paddle::Tensor& tensor);

}  // namespace fluid2phi
