#pragma once

#include "frontend/parser.h"
#include "port/plan/hosting.h"
#include "report/report.h"

namespace fluid2phi {

struct ScanOptions {
  // Empty for all.
  std::vector<std::string> operators;
  // Whether to add each operator's code and its port, which takes a while.
  bool with_code = false;
  // Set for the statuses that a package would give.
  std::optional<HostMode> package;
  // Whether it is an error if no source registers one of `operators`.
  bool requires_operators = true;
};

// Says how far the tree is, and what stands in the way. Returns the exit
// status.
int Scan(const ScanOptions& options, SourceTree* tree, Parser* parser,
         Report* report);

}  // namespace fluid2phi
