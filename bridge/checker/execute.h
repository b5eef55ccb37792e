#pragma once

#include "checker/case.h"
#include "fluid2phi/routing.h"
#include "paddle/fluid/framework/op_desc.h"

namespace fluid2phi::checker {

// The name that DescribeCase gives the variable of a slot's entry.
std::string VariableName(const char* side, const std::string& slot,
                         size_t index);
paddle::framework::OpDesc DescribeCase(const Case& call);

// Runs the case in this process, on `route` and `place`.
Outcome Execute(const Case& call, Route route, const phi::Place& place);

}  // namespace fluid2phi::checker
