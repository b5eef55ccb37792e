// The steps that `port --target paddle` and `scan --target paddle` share.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "frontend/parser.h"
#include "port/emit/paddle_package.h"

namespace fluid2phi {

// `operators`, and those that their grad makers make, as far as the program
// shows them. Empty, which stands for all, stays empty.
std::vector<std::string> WithMadeOperators(const Program& program,
                                           std::vector<std::string> operators);

// Ports what a package can call, and hosts as `mode` says. `files` gets the
// port's sources.
Package PlanPackagePort(const Program& program, const SourceTree& tree,
                        HostMode mode, const std::string& port_namespace,
                        HelperCollector* collector, Parser* parser,
                        std::list<OperatorPlan>* plans, Files* files);

}  // namespace fluid2phi
