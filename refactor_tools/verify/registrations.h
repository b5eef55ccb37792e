// What the sources of a port register, read from their text.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "verify/manifest.h"

namespace fluid2phi {

// The .cc, .cpp and .cu files under `folder`, without hidden folders and
// builds.
std::vector<fs::path> PortSources(const fs::path& folder);

class Registrations {
 public:
  explicit Registrations(const fs::path& folder);

  bool HasMapping(const std::string& op) const {
    return mappings_.count(op) > 0;
  }
  bool HasKernel(const std::string& op) const { return kernels_.count(op) > 0; }
  bool HasKernel(const std::string& op, Backend backend) const;
  // How the CUDA kernel's registration differs from the original's; empty if it
  // does not, or if the text does not tell.
  std::string GpuDifference(const ManifestOperator& op) const;

 private:
  std::set<std::string> mappings_;
  // By kernel and backend, the element types without their namespaces.
  std::map<std::string, std::map<std::string, std::set<std::string>>> kernels_;
};

}  // namespace fluid2phi
