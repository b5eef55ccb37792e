// package/hosted/: the originals that a package holds, with the legacy runtime.
#pragma once

#include <set>
#include <string>

#include "port/emit/paddle_package.h"

namespace fluid2phi {

// Adds nothing if no operator is hosted.
void AddHostedSources(const Program& program, const Package& package,
                      const CompileSettings& settings, Files* files);

// What the package compiles for the operator's original.
std::set<std::string> HostedSourcesOf(const OperatorPlan& plan);

}  // namespace fluid2phi
