// A gradient that nobody asked for is null.
#pragma once

#include "paddle/phi/core/meta_tensor.h"

namespace phi {

void GeneralUnaryGradInferMeta(const MetaTensor& x, MetaTensor* dx);
void GeneralBinaryGradInferMeta(const MetaTensor& x, const MetaTensor& y,
                                MetaTensor* dx, MetaTensor* dy);
// For operators that saved only the shape of their input.
void KernelWithXShapeInferMeta(const MetaTensor& xshape,
                               const MetaTensor& out_grad, MetaTensor* dx);

}  // namespace phi
