#pragma once

#include <list>
#include <string>

#include "frontend/parser.h"
#include "port/emit/sources.h"

namespace fluid2phi {

// Lays the plans out, parses the result against phi alone, and refuses each
// function that does not compile. Returns the files of those that remain.
Files EmitWhatCompiles(const Program& program,
                       const std::string& port_namespace,
                       HelperCollector* collector, Parser* parser,
                       std::list<OperatorPlan>* plans);

}  // namespace fluid2phi
