#pragma once

#include <string>

#include "checker/case.h"

namespace fluid2phi::checker {

// The original's results for one case, under each of the two poisons.
class Reference {
 public:
  // Both finished, and outlive this.
  Reference(const Outcome& first, const Outcome& second);

  // Whether the two runs agree on every byte that they wrote.
  bool IsStable(double tolerance = 0) const;
  // Whether any number was written that is not NaN.
  bool has_substance() const { return substance_; }
  bool leaves_bytes_unwritten() const { return unwritten_; }

  // The first way in which `port` differs; empty if it agrees. Numbers are
  // compared bit for bit, with all NaNs equal, unless there is a `tolerance`.
  std::string Difference(const Outcome& port, double tolerance = 0) const;

 private:
  const Outcome& first_;
  const Outcome& second_;
  bool substance_ = false;
  bool unwritten_ = false;
};

}  // namespace fluid2phi::checker
