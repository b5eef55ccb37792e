// The call of a package that takes the place of a fluid call in Python.
#pragma once

#include <list>
#include <string>

#include "frontend/source_tree.h"
#include "port/plan/operator_plan.h"
#include "report/report.h"

namespace fluid2phi {

// Lists the callers in the tree's Python files. Those of an operator that is
// among `plans`, and that `is_held` accepts, get their replacement.
void ReportPythonCallers(const std::string& package,
                         const std::list<OperatorPlan>& plans,
                         llvm::function_ref<bool(const OperatorPlan&)> is_held,
                         SourceTree* tree, Report* report);

}  // namespace fluid2phi
