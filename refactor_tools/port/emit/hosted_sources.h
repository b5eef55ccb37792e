// package/hosted/: what a package runs on fluid2phi's runtime. That is the
// originals that it holds, and kernels on the emulated GPU.
#pragma once

#include <set>
#include <string>

#include "port/emit/paddle_package.h"

namespace fluid2phi {

// Adds nothing if no operator is hosted or emulated. `name` is the package's.
void AddHostedSources(const Program& program, const std::string& name,
                      const Package& package, const CompileSettings& settings,
                      Files* files);

// What the package compiles for the operator's original.
std::set<std::string> HostedSourcesOf(const OperatorPlan& plan);

}  // namespace fluid2phi
