#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "checker/recipe.h"

namespace fluid2phi::checker {

struct AcceptedCase {
  Case call;
  Outcome outcome;
};

using RunOriginal = std::function<Outcome(const Case&)>;

// Finds cases that the original accepts. It starts from a fresh recipe or from
// one that worked before, and repairs what the original rejects.
class InputSearch {
 public:
  InputSearch(const OperatorFacts& op, RunOriginal run, Random* random)
      : op_(op), run_(std::move(run)), random_(random) {}

  // One attempt. A gradient's case comes from a run of its forward operator.
  std::optional<AcceptedCase> Next(phi::DataType dtype) {
    return Find(op_, dtype);
  }

 private:
  std::optional<AcceptedCase> Find(const OperatorFacts& op,
                                   phi::DataType dtype);
  std::optional<AcceptedCase> Climb(const OperatorFacts& op, Recipe recipe);

  const OperatorFacts& op_;
  RunOriginal run_;
  Random* random_;
  std::vector<Recipe> accepted_;
};

}  // namespace fluid2phi::checker
