#pragma once

#include "frontend/parser.h"
#include "report/report.h"
#include "tree/locked_tree.h"
#include "verify/verify.h"

namespace fluid2phi {

// What a port in place moves.
enum class Halves { kBoth, kKernel, kInferMeta };

struct InPlaceOptions {
  // Empty for all.
  std::vector<std::string> operators;
  // The port's namespace. If it is empty, a new one is chosen.
  std::string name;
  Halves halves = Halves::kBoth;
  // If it is set, the tree is only changed once the port has been verified.
  std::optional<VerifyOptions> verify;
};

// Moves operators to phi within their tree. Returns the exit status.
int PortInPlace(const InPlaceOptions& options, SourceTree* tree, Parser* parser,
                LockedTree* locked, Report* report);

}  // namespace fluid2phi
