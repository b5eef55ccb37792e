#pragma once

#include <memory>

#include "op_call.h"

namespace fluid2phi {

std::shared_ptr<paddle::AbstractAutogradMeta> NewAutogradMeta();

// If an input needs a gradient, makes the call the past of `out`. For a write
// in place, `out` is the first input.
void Record(OpCall&& call, const paddle::Tensor& out);

}  // namespace fluid2phi
