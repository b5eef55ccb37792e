// Reverse-mode differentiation over runs of fluid operators.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "wrapper/run.h"

namespace wrapper {

// Runs that have ended, in their order.
using Tape = std::vector<Run>;

class BackwardPass {
 public:
  // It appends the runs that it makes to `tape`. `subject` and `order` say in
  // errors whose gradient this is.
  BackwardPass(std::string subject, int order, const phi::Place& place,
               Tape* tape)
      : subject_(std::move(subject)),
        order_(order),
        place_(place),
        tape_(*tape) {}

  // These four take null for a variable that is absent.
  void Want(const VariablePtr& variable);
  void WantIfContinuous(const VariablePtr& variable);
  void Add(const VariablePtr& variable, VariablePtr gradient);
  // Null if it has none.
  VariablePtr GradientOf(const VariablePtr& variable) const;

  // Takes the gradients back through the runs, to the wanted variables.
  void Sweep(const Tape& runs);

 private:
  bool IsWanted(const VariablePtr& variable) const {
    return wanted_.count(variable) > 0;
  }
  // As in fluid, an output that the loss does not use has a gradient of zero.
  VariablePtr OutputGradient(const VariablePtr& output) const;
  void Differentiate(const Run& run);
  void PassOn(const Run& run);
  void RunGradMaker(const Run& run);
  void DifferentiatePaddles(const Run& run);
  [[noreturn]] void Refuse(const std::string& why) const;
  void RunAndNote(Run run);
  // Runs one of Paddle's operators, and returns its result.
  VariablePtr Apply(const std::string& type, Slots inputs,
                    Attributes attributes = {});

  std::string subject_;
  int order_;
  phi::Place place_;
  Tape& tape_;
  std::set<VariablePtr> wanted_;
  std::map<VariablePtr, VariablePtr> gradients_;
};

}  // namespace wrapper
