// Checks one operator's port against its original, on one backend.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checker/case.h"
#include "checker/operator_facts.h"
#include "paddle/phi/common/place.h"

namespace fluid2phi::checker {

inline constexpr int kMinimumCases = 20;

struct CheckOptions {
  // The original is already loaded. Only the port's child processes load the
  // port.
  std::string original_library;
  std::string port_library;
  phi::Place place = phi::CPUPlace();
  uint64_t seed = 1;
  int cases = 200;
};

struct Verdict {
  // Distinct cases that ran to the end on both paths and agreed.
  int cases = 0;
  int rejected = 0;
  int original_crashes = 0;
  // Cases on which the original disagreed with itself.
  int unstable = 0;
  int with_unwritten_output = 0;
  // Above zero if any case needed it.
  double tolerance = 0;
  std::set<std::string> dtypes;
  bool has_infer_meta = false;
  // What keeps the operator from being verified, besides a difference.
  std::vector<std::string> lacking;
  // Empty if the paths agree.
  std::string difference;
  std::optional<Case> smallest_failure;
};

Verdict Check(const OperatorFacts& op, const CheckOptions& options);
// Compares the two paths on this one case.
Verdict Replay(const OperatorFacts& op, const Case& call,
               const CheckOptions& options);

}  // namespace fluid2phi::checker
