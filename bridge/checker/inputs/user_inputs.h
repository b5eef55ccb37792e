// Cases and constraints from a user: docs/inputs.md has the format. The command
// has turned the YAML into JSON in which every scalar is a text.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "cases/compare.h"
#include "checker/inputs/constraints.h"
#include "checker/inputs/op_tests.h"

namespace fluid2phi::checker {

struct UserCase {
  // Where it was given.
  std::string label;
  Case call;
};

struct UserInputs {
  // Of the operator and of its forward operators.
  std::vector<UserCase> cases;
  // Of the first forward operator.
  Constraints constraints;
  std::vector<TestCheck> tests;
  Leniency leniency;
};

// `sources` lists {"label", "folder", "operators"} for YAML files,
// {"label", "saved"} for the files of saved cases, and what ReadTestChecks
// takes. Throws invalid_argument.
UserInputs ReadUserInputs(const nlohmann::json& sources,
                          const OperatorFacts& op);

}  // namespace fluid2phi::checker
