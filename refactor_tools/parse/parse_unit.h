// Parses one source file in this process.
#pragma once

#include <string>
#include <vector>

#include "facts/facts.h"

namespace fluid2phi {

struct ParseRequest {
  std::string source;
  Backend backend = Backend::kCpu;
  // The namespace of the port. Empty asks for errors alone, and for no facts.
  std::string port_namespace;
  std::vector<std::string> flags;
};

UnitFacts ParseUnit(const ParseRequest& request);

}  // namespace fluid2phi
