// Checks ports inside a live program. An operator on the shadow route runs its
// fluid kernel as ever; a sample of its runs is repeated by the port, on
// copies, and disagreements are recorded.
//
//   $ FLUID2PHI_ROUTE=shadow FLUID2PHI_SHADOW_RATE=0.01 ./train
//   $ fluid2phi verify my_port --replay fluid2phi_shadow/my_op.3f1c….json
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace fluid2phi {

struct ShadowOptions {
  // The share of each operator's runs that is compared, from its first on.
  double rate = 1;
  // Where the first ten disagreements of each operator are saved; empty for
  // nowhere.
  std::string folder = "fluid2phi_shadow";
  // Relative and absolute. Zero compares bit for bit.
  double tolerance = 0;
};

// Replaces FLUID2PHI_SHADOW_RATE, _DIR and _TOLERANCE, and clears the tallies.
// Throws InvalidArgument for a number out of range.
void SetShadowOptions(const ShadowOptions& options);

struct ShadowTally {
  int64_t runs = 0;
  // Of the sampled runs. Inconclusive: the original disagrees with itself, or a
  // variable holds no tensor.
  int64_t agreements = 0;
  int64_t disagreements = 0;
  int64_t inconclusive = 0;
  std::string first_difference;
  std::vector<std::string> saved_cases;
};

// By operator.
std::map<std::string, ShadowTally> ShadowTallies();

// From now on, saves calls of operators on any route, for `fluid2phi verify
// --inputs FOLDER`: of each operator, the first 20 that differ in shapes, types
// or attributes. Empty stops it. Replaces FLUID2PHI_RECORD.
void RecordCases(const std::string& folder);

}  // namespace fluid2phi
