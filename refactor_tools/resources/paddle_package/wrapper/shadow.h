// The shadow route: the original gives the result, and the port is run beside
// it, on copies, and compared.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "wrapper/run.h"

namespace wrapper {

struct ShadowTally {
  int64_t runs = 0;
  // Of the sampled runs. Inconclusive: the original disagrees with itself.
  int64_t agreements = 0;
  int64_t disagreements = 0;
  int64_t inconclusive = 0;
  std::string first_difference;
};

// `rate` is the share of each operator's runs that is compared. `tolerance` is
// relative and absolute; zero compares bit for bit. It clears the tallies.
void SetShadowOptions(double rate, double tolerance);
// By operator.
std::map<std::string, ShadowTally> ShadowTallies();

using Version = std::function<void(const Run&)>;
void RunShadowed(const Run& run, const Version& original, const Version& port);

}  // namespace wrapper
