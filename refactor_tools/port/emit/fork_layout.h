// How the files differ that are written into a fork's own phi. Without a fork,
// nothing does.
#pragma once

#include "api/fork.h"
#include "port/emit/cpp_file.h"
#include "port/emit/sources.h"

namespace fluid2phi {

class ForkLayout {
 public:
  ForkLayout(const Fork& fork, const std::vector<Part>& parts,
             std::string port_namespace);

  // What comes before "_kernel" in the names of the operator's files.
  const std::string& KernelStem(const OperatorPlan& plan) const;
  // False if the fork maps the operator's slots in the same way by itself.
  bool NeedsMapping(const OperatorPlan& plan) const;
  // A fork's generated code does that, and a second time would be an error.
  bool RegistersInferMetas() const { return !fork_; }
  // Makes the port's function one of phi's too.
  void Export(const std::string& function, CppFile* header) const;
  // Cuts the port's support headers down to what it uses, since the rest may
  // need more than the fork's phi has.
  void TrimSupport(Files* files) const;

 private:
  const Fork& fork_;
  std::string namespace_;
  std::map<std::string, std::string> stems_;
};

}  // namespace fluid2phi
