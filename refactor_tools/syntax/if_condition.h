// Evaluates the condition of an #if of which only some macros are known.
#pragma once

#include <optional>
#include <string>
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace fluid2phi {

// No value means that it depends on what is not known.
using Truth = std::optional<bool>;

// With `oldest_cuda`, CUDA_VERSION is known to be at least that.
Truth EvaluateCondition(
    const std::string& condition,
    llvm::function_ref<Truth(llvm::StringRef macro)> is_defined,
    int oldest_cuda = 0);

}  // namespace fluid2phi
