// A kernel class that several kernels call is carried as a helper. If it holds
// no more than its Compute, that helper is written as a function.
#pragma once

#include "port/emit/sources.h"

namespace fluid2phi {

class KernelFunctions {
 public:
  KernelFunctions(const std::vector<Part>& parts, std::string port_namespace,
                  HelperCollector* collector);

  // These give the text as it is where the class stays one.
  std::string Definition(const Chunk& chunk, const std::string& text) const;
  std::string WithCalls(const KernelPlan& kernel, std::string text) const;

 private:
  void KeepIfNeeded(const UnitFacts& unit, const Chunks& chunks);

  std::string namespace_;
  HelperCollector& collector_;
  std::set<Entity> functions_;
};

}  // namespace fluid2phi
