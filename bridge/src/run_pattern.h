#pragma once

#include <cstdint>
#include <vector>

#include "paddle/fluid/framework/execution_context.h"

namespace fluid2phi {

// All that a mapping can see change between two runs of one operator: which
// variables are there, and what they hold.
class RunPattern {
 public:
  explicit RunPattern(const paddle::framework::RuntimeContext& variables) {
    Describe(variables, [this](int kind) { kinds_.push_back(kind); });
  }

  bool Matches(const paddle::framework::RuntimeContext& variables) const {
    size_t index = 0;
    bool same = true;
    Describe(variables, [&](int kind) { same &= kinds_.at(index++) == kind; });
    return same;
  }

 private:
  template <typename Visit>
  static void Describe(const paddle::framework::RuntimeContext& variables,
                       Visit visit) {
    constexpr int kAbsent = -1;
    for (const auto& slot : variables.inputs) {
      for (const auto* variable : slot.second)
        visit(variable != nullptr ? variable->Type() : kAbsent);
    }
    for (const auto& slot : variables.outputs) {
      for (const auto* variable : slot.second) {
        // An empty one becomes a dense tensor.
        visit(variable == nullptr ? kAbsent
              : variable->IsInitialized()
                  ? variable->Type()
                  : paddle::framework::proto::VarType::LOD_TENSOR);
      }
    }
  }

  std::vector<int> kinds_;
};

}  // namespace fluid2phi
