// The gradient of an OpTest's loss, by central differences of the original.
#pragma once

#include <optional>

#include "checker/judge/expectations.h"
#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

// For as many elements of `input` as `work` pays for, and at least 16, spread
// over the tensor. Empty if a run does not end as the first did.
std::optional<Elements> NumericGradient(const GradientCheck& check, Case call,
                                        const SlotEntry& input, int64_t work,
                                        TwoPaths* paths);

// What the loss gains from one more in the element `index` of the check's
// output number `output`, which is `tensor`.
long double LossWeight(const GradientCheck& check, size_t output,
                       const TensorData& tensor, size_t index);

}  // namespace fluid2phi::checker
