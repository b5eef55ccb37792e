// Evaluates the condition of an #if of which only some macros are known.
#pragma once

#include <optional>
#include <string>
#include "base/vocabulary.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fluid2phi {

// No value means that it depends on what is not known.
using Truth = std::optional<bool>;

// `left || right`, or else `left && right`.
inline Truth Joined(Truth left, bool is_or, Truth right) {
  if (left == is_or || right == is_or) return is_or;
  return left && right ? left : std::nullopt;
}

// CUDA_VERSION and CUDNN_VERSION are known to be at least these.
struct OldestVersions {
  int cuda = 0;
  int cudnn = 0;
};

Truth EvaluateCondition(const std::string& condition,
                        llvm::function_ref<Truth(StringRef macro)> is_defined,
                        OldestVersions oldest = {});

}  // namespace fluid2phi
