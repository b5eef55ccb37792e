// What the runs so far have shown of the code's branches, and which comparisons
// have yet to go each way.
#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "checker/inputs/repair.h"
#include "checker/run/trace.h"

namespace fluid2phi::checker {

enum class Side { kOriginal, kPort };

class Feedback {
 public:
  // Whether the run, which finished, went anywhere new.
  bool Learn(Side side, const Trace& trace,
             const std::shared_ptr<const Recipe>& recipe, Random* random);

  struct Aim {
    Goal goal;
    std::shared_ptr<const Recipe> recipe;
  };
  // Empty once every comparison has gone each way, or was tried often enough.
  std::optional<Aim> NextAim(Random* random);

 private:
  struct Known {
    Site site;
    std::shared_ptr<const Recipe> recipe;
    int tries = 0;
  };

  std::unordered_map<uint64_t, Known> sites_;
  std::vector<Known*> open_;
};

}  // namespace fluid2phi::checker
