// Turns the plans of a port into statuses and diagnostics.
#pragma once

#include "command/source_tree.h"
#include "plan/operator_plan.h"

namespace fluid2phi {

Diagnostic Locate(const Program& program, Diagnostic::Severity severity,
                  const Problem& problem, const std::string& op);

OperatorResult ReportOperator(const Program& program, const OperatorPlan& plan,
                              Report* report);
// The operators that a file which did not parse names outright.
std::vector<OperatorResult> OperatorsInText(const Program& program,
                                            const UnitFacts& unit);
// Files that did not parse, with the operators that they name.
void ReportUnits(const Program& program, const std::vector<std::string>& only,
                 Report* report);
void ReportFiles(const Program& program, const SourceTree& tree,
                 Report* report);

// Throws CannotRun if there is no operator, or none of a name that was asked
// for.
void RequireOperators(const Options& options, const Program& program,
                      const std::list<OperatorPlan>& plans);

}  // namespace fluid2phi
