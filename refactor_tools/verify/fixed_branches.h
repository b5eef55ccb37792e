// Finds the code of a shared helper that only other operators can reach:
//
//   void Pool(const Tensor& x, bool is_gradient) {
//     if (is_gradient) { ... } else { ... }
//   }
//
// If each of this operator's calls passes a constant, and each of them ran,
// then the arm that they did not take is out of its reach. So is an arm that
// only another type of operator takes: `if (ctx.Type() == "abs")`.
#pragma once

#include <set>
#include <vector>

#include "verify/line_counts.h"

namespace fluid2phi {

// A function of the source that an operator's kernel can call.
struct ReachableFunction {
  const Outline* outline = nullptr;
  const CountedFile* counts = nullptr;
  size_t head = kNoStatement;
};

// The statements of `function` that are out of reach. `all` holds its callers.
std::set<size_t> StatementsOfOtherOperators(
    const ReachableFunction& function,
    const std::vector<ReachableFunction>& all);

}  // namespace fluid2phi
