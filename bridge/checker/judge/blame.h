// Decides whether a difference is the port's fault, and keeps the best case
// that shows it.
#pragma once

#include <deque>
#include <optional>

#include "checker/inputs/constraints.h"
#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

struct Mismatch {
  Case call;
  Disagreement difference;
};

class Blame {
 public:
  explicit Blame(TwoPaths* paths) : paths_(*paths) {}

  // Of each case that the port has run, in order.
  void Consider(const Case& call, const Finding& finding);
  // The best, shrunk as far as the user's constraints allow.
  std::optional<Mismatch> Conclude(const Constraints& constraints,
                                   bool is_gradient);

  int differences() const { return differences_; }
  bool is_certain() const { return best_.has_value(); }
  // The original turned out to be random, so that agreement may be luck too.
  bool original_is_random() const { return original_is_random_; }
  // A difference that new processes did not show again.
  const std::string& unconfirmed() const { return unconfirmed_; }

 private:
  std::optional<Mismatch> Confirm(const Case& call);

  TwoPaths& paths_;
  // A port may keep state, from its first call or from a recent one.
  std::optional<Case> first_;
  std::deque<Case> recent_;
  std::optional<Mismatch> best_;
  int differences_ = 0;
  bool original_is_random_ = false;
  std::string unconfirmed_;
};

}  // namespace fluid2phi::checker
