// Turns the plans of a port into statuses and diagnostics.
#pragma once

#include "frontend/source_tree.h"
#include "port/plan/operator_plan.h"
#include "report/report.h"

namespace fluid2phi {

OperatorResult ReportOperator(const Program& program, const OperatorPlan& plan,
                              Report* report);
// Adds the old and the new text of its kernels and its InferShape.
void AddCode(const Program& program, const OperatorPlan& plan,
             OperatorResult* result);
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
void RequireOperators(const std::vector<std::string>& asked_for,
                      const SourceTree& tree, const Program& program,
                      const std::list<OperatorPlan>& plans);

// Notes the sources whose operators are passed over, such as tests.
void ReportSkippedSources(const SourceTree& tree, Report* report);

}  // namespace fluid2phi
