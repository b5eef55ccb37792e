// What porting in place must know of a fork's own phi.
#pragma once

#include "port/in_place/phi_files.h"
#include "report/report.h"

namespace fluid2phi {

class ForkPhi {
 public:
  // `tree` is read with the fork's own headers.
  explicit ForkPhi(SourceTree* tree)
      : tree_(*tree), fork_(tree->fork()), files_(tree->files()) {}

  // Code for Paddle 3, with the fork's headers, namespaces and macros.
  std::string Spelled(const std::string& code) const;

  // Set if the fork's phi has a kernel or a mapping under the operator's name,
  // or has retired that name. A new kernel would replace it, or never run.
  std::optional<Problem> WhyNameIsTaken(const OperatorPlan& plan) const;

  // The fork's build finds kernels and mappings by their folders. This lists
  // the InferMetas, and mends the USE_OPs that the build writes.
  void EditBuild(const std::list<OperatorPlan>& plans, const Sources& sources,
                 const PhiFolder& folder, TreeTexts* texts,
                 Report* report) const;
  // Gives the C++ API each operator that moves whole, with its gradients.
  void AddYaml(const std::list<OperatorPlan>& plans, TreeTexts* texts,
               Report* report) const;

 private:
  std::string SpelledMacro(std::string_view macro) const;
  // Set for a name of phi's that the fork has not moved there yet.
  struct FluidsName {
    std::string name;
    std::string header;
  };
  std::optional<FluidsName> StillInFluid(std::string_view name) const;
  void EditUsesInBuild(const OperatorPlan& plan, TreeTexts* texts,
                       Report* report) const;
  // The planned text of a file that exists, to be changed.
  std::string& Planned(const std::string& path, TreeTexts* texts) const;

  SourceTree& tree_;
  const Fork& fork_;
  SourceFiles& files_;
};

}  // namespace fluid2phi
