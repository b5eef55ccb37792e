// Loads operators apart from the process's own, so that two of one name can
// live in one process.
//
//   fluid2phi::IsolatedLibrary original("libold.so"), port("libport.so");
//   const fluid2phi::ScopedLibraries use(&original, &port);
//   OpRegistry::CreateOp("dot", ...)->Run(...);  // Theirs, not ours.
#pragma once

#include <string>

#include "fluid2phi/phi_registries.h"
#include "paddle/fluid/framework/op_info.h"

namespace fluid2phi {

class IsolatedLibrary {
 public:
  // Throws if the file is already loaded, as it would not register again: load
  // a copy. The code is never unloaded.
  explicit IsolatedLibrary(const std::string& path);

 private:
  friend class ScopedLibraries;

  paddle::framework::OpInfoMap operators_;
  PhiRegistries phi_;
};

// While it lives, this thread finds fluid operators in `operators`, and
// mappings, kernels and InferMeta in `kernels`. Null stands for the process's.
class ScopedLibraries {
 public:
  ScopedLibraries(IsolatedLibrary* operators, IsolatedLibrary* kernels);
  ~ScopedLibraries();

 private:
  paddle::framework::OpInfoMap* operators_before_;
  PhiRegistries* phi_before_;

  DISABLE_COPY_AND_ASSIGN(ScopedLibraries);
};

}  // namespace fluid2phi
