// Checks one operator's port against its original, on one backend.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/inputs/user_inputs.h"
#include "checker/judge/blame.h"
#include "checker/judge/cpu_original.h"
#include "checker/judge/evidence.h"
#include "checker/judge/original_faults.h"
#include "checker/judge/test_judge.h"
#include "checker/stored/stored_suite.h"

namespace fluid2phi::checker {

struct CheckOptions {
  uint64_t seed = 1;
  int cases = 0;
  UserInputs given;
  bool exports = false;
  // Line counts are written under this, in the two folders below.
  std::string counts_folder;
  bool counts_port = false;
  // The search aims at branches from the start, and spends more on them.
  bool is_thorough = false;
};
inline constexpr char kOriginalCounts[] = "/original";
inline constexpr char kPortCounts[] = "/port";

struct Verdict {
  Tally tally;
  // What keeps the operator from being verified, besides a mismatch and line
  // coverage.
  std::vector<std::string> lacking;
  std::optional<Mismatch> mismatch;
  // Set if the mismatch is that this kernel never ran.
  std::string passed_over_kernel;
  std::vector<OriginalFault> original_faults;
  // The user's cases that were no evidence, and why.
  std::vector<std::string> unused_cases;
  TestResults tests;
  // The port's time over the original's. Zero if unknown.
  double time_ratio = 0;
  CpuComparison against_cpu;
  std::vector<StoredCase> stored;
};

Verdict Check(const Subject& subject, const CheckOptions& options);
// Compares the two paths on this one case. `expected_kernel` may be empty.
// A case that a user chose may take far more time and memory than the search's.
Verdict Replay(const Subject& subject, const Case& call,
               const std::string& expected_kernel, bool is_users);

}  // namespace fluid2phi::checker
