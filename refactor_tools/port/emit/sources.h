// Lays the ported functions and their helpers out in files, as Paddle lays out
// phi.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "port/plan/operator_plan.h"

namespace fluid2phi {

// Text by path in the port's folder.
using Files = std::map<std::string, std::string>;

// One function of an operator: a backend's kernel, or with none, the InferMeta.
struct Part {
  OperatorPlan* plan = nullptr;
  std::optional<Backend> backend;

  // Null once it is refused.
  const PortedFunction* function() const;
  bool operator<(const Part& other) const {
    return std::tie(plan, backend) < std::tie(other.plan, other.backend);
  }
};

std::vector<Part> PortedParts(std::list<OperatorPlan>* plans);

struct Sources {
  Files files;
  // The files that are compiled for each part.
  std::map<Part, std::set<std::string>> compiled_for;
  // The original of each, whose flags it needs.
  std::map<std::string, const UnitFacts*> units;
};

// In a fork, the operators of one file share their kernels' files, and its phi
// gets their names.
Sources EmitSources(const Program& program, const std::vector<Part>& parts,
                    const std::string& port_namespace,
                    HelperCollector* collector, const Fork& fork = {});

}  // namespace fluid2phi
