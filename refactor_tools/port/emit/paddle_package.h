// What makes a port's folder a package that pip builds against Paddle.
#pragma once

#include <string>
#include <vector>

#include "llvm/Support/JSON.h"
#include "port/emit/sources.h"
#include "port/plan/paddle_plan.h"

namespace fluid2phi {

using Package = std::vector<PackagedOperator>;

// `files` holds the port's sources.
void AddPaddlePackage(const Program& program, const std::string& name,
                      const Package& package, const CompileSettings& settings,
                      Files* files);

// The text of operators.cc, and of __init__.py.
std::string OperatorTable(const Program& program, const std::string& name,
                          const Package& package);
std::string PythonModule(const Package& package);
// A default, from C++ as ops.yaml has it. Lists become tuples, which nobody can
// change.
std::string PythonValue(StringRef text);
// The OpMaker's bytes, whatever their encoding. The operator has a function.
std::string DocstringText(const PackagedOperator& op);
// For the checker: how it calls the operator, or the forward operator through
// which it reaches a gradient, and what their outputs start from.
json::Object PythonCallFacts(const PackagedOperator& op,
                             const Package& package);

}  // namespace fluid2phi
