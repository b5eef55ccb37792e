// What the command asks of one worker process.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/fork.h"
#include "api/rules.h"
#include "facts/facts.h"

namespace fluid2phi {

// What a parse should collect. With nothing set, it only reports errors.
struct WantedFacts {
  // The facts for a port with this namespace.
  std::string port_namespace;
  bool uses = false;
  bool bindings = false;
  // Otherwise the parse ends at the first.
  bool all_errors = false;

  // Looks for errors everywhere but inside Eigen, where most of the time goes.
  bool trusts_eigen = false;
  // Of a custom operator for Paddle 2.1 to 2.3, and nothing else.
  bool old_api_uses = false;
  // What these qualified names stand for, and nothing else.
  std::vector<std::string> names;
  // For facts from which no code is written. See InstanceSampler.
  bool samples_instances = false;
  FLUID2PHI_FIELDS(WantedFacts, port_namespace, uses, bindings, all_errors,
                   trusts_eigen, old_api_uses, names, samples_instances)
};

struct ParseRequest {
  std::string source;
  Backend backend = Backend::kCpu;
  std::vector<std::string> flags;
  WantedFacts wanted;
  std::vector<Rule> rules;
  // By real path, the files that are read in place of the user's.
  std::map<std::string, std::string> overlay;
  // If set, the source is a header to precompile into this file.
  std::string precompile_to;
  uint64_t memory_bytes = 0;
  Fork fork;
  FLUID2PHI_FIELDS(ParseRequest, source, backend, flags, wanted, rules, overlay,
                   precompile_to, memory_bytes, fork)
};

// The exit status of a worker that needs more than `memory_bytes`.
inline constexpr int kOutOfMemoryStatus = 3;

}  // namespace fluid2phi
