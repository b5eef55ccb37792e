// Parses what a port is made from.
#pragma once

#include "frontend/parser.h"
#include "port/plan/program.h"

namespace fluid2phi {

// The operator sources, and the files that define the helpers which they call.
Program ParseOriginals(const std::vector<Source>& sources,
                       const std::string& port_namespace, SourceTree* tree,
                       Parser* parser);

// The second half of that, for a program that has its operator sources. The
// tree must outlive the program's use.
void AddDefiners(const WantedFacts& wanted, SourceTree* tree, Parser* parser,
                 Program* program);

}  // namespace fluid2phi
