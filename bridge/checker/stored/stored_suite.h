// Cases with the original's results, which outlive the original.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <vector>

#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

struct StoredCase {
  Case call;
  Outcome first;
  // Under the second poison, if that made a difference.
  std::optional<Outcome> second;
};

// Those of the cases that the port can run without the fluid operator.
std::vector<StoredCase> StoreCases(const Subject& subject,
                                   const std::vector<Case>& cases,
                                   TwoPaths* paths);

nlohmann::json SuiteToJson(const Subject& subject, double tolerance,
                           const std::vector<StoredCase>& cases);

}  // namespace fluid2phi::checker
