// How a package makes an operator's gradient.
#pragma once

#include <list>
#include <map>
#include <set>
#include <string>

#include "port/plan/paddle_plan.h"

namespace fluid2phi {

// All that the wrapper passes to the plan's functions.
std::vector<Parameter> PassedTo(const OperatorPlan& plan);

class PackageGradients {
 public:
  struct Choice {
    GradientKind kind = GradientKind::kNone;
    // The package's operators that the gradient may run.
    std::vector<OperatorPlan*> made;
    // What it lacks. A hosted maker may lack only some of its operators.
    std::string reason;
  };

  explicit PackageGradients(std::list<OperatorPlan>* plans);

  Choice Choose(const OperatorPlan& plan) const;
  // The operators that have a function, and all that their gradients reach.
  std::set<const OperatorPlan*> Reached() const;

 private:
  // Null unless it is ported or can be hosted.
  OperatorPlan* Runnable(const std::string& name) const;

  std::map<std::string, OperatorPlan*> by_name_;
};

}  // namespace fluid2phi
