// What makes a port's folder a package that pip builds against Paddle.
#pragma once

#include <string>
#include <vector>

#include "llvm/Support/JSON.h"
#include "port/emit/sources.h"
#include "port/plan/paddle_plan.h"

namespace fluid2phi {

// `files` holds the port's sources.
void AddPaddlePackage(const std::string& package,
                      const std::vector<PaddleFunction>& functions,
                      const std::vector<std::string>& defines,
                      const std::vector<std::string>& libraries, Files* files);

// Unlike the name of any operator of Paddle, or of another package.
std::string CustomOpName(const std::string& package, const OperatorPlan& plan);
// The text of operators.cc, and of __init__.py.
std::string OperatorTable(const std::string& package,
                          const std::vector<PaddleFunction>& functions);
std::string PythonModule(const std::string& package,
                         const std::vector<PaddleFunction>& functions);
// The OpMaker's bytes, whatever their encoding.
std::string DocstringText(const PaddleFunction& function);
// For the checker: the function's name, its parameters by fluid's names, and
// what the outputs of the operator and of its gradient start from.
json::Object PythonCallFacts(const PaddleFunction& function);

}  // namespace fluid2phi
