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
  // What a run has shown for the first time.
  struct News {
    bool block = false;
    // A block, or another way of a comparison.
    bool anything = false;
  };
  // Of a run that finished.
  News Learn(Side side, const Trace& trace,
             const std::shared_ptr<const Recipe>& recipe, Random* random);
  // Gives up on no comparison until it was tried `persistence` times as often
  // as at first.
  void Renew(int persistence);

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

  int TriesLeft(const Known& known) const;
  Known* Choose(Random* random);

  std::unordered_map<uint64_t, Known> sites_;
  // All comparisons, and those that are still to be tried.
  std::vector<Known*> all_, open_;
  // Those just found behind another, as the `b` of `a && b` is. The newest is
  // last.
  std::vector<Known*> leads_;
  int persistence_ = 1;
};

}  // namespace fluid2phi::checker
