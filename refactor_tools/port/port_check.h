#pragma once

#include <list>
#include <string>

#include "frontend/parser.h"
#include "port/emit/sources.h"

namespace fluid2phi {

// Turns code for Paddle 3 into code for the headers that the parser reads.
using Respelling = std::function<std::string(const std::string&)>;

// Lays the plans out, parses the result against phi alone, and refuses each
// function that does not compile. Returns the files of those that remain.
Files EmitWhatCompiles(const Program& program,
                       const std::string& port_namespace,
                       HelperCollector* collector, Parser* parser,
                       std::list<OperatorPlan>* plans, const Fork& fork = {},
                       const Respelling& spelled = nullptr);

}  // namespace fluid2phi
