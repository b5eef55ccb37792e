#pragma once

#include "command/manifest.h"
#include "command/options.h"
#include "command/report.h"
#include "emit/sources.h"

namespace fluid2phi {

// Ports options.paths into options.output. Returns whether anything was
// written.
bool Port(const Options& options, Report* report);

// Unless the operator lacks what a check needs: its class, or any kernel.
void AddRefused(const Program& program, const OperatorPlan& plan,
                const OperatorResult& result, Manifest* manifest);

// Reports the operators, adds the files that are not C++, and gives the
// manifest.
Manifest CompletePort(const Program& program,
                      const std::list<OperatorPlan>& plans,
                      const std::string& name, const CompileSettings& settings,
                      Files* files, Report* report);

}  // namespace fluid2phi
