#include "fluid2phi/isolated_library.h"

#include <dlfcn.h>

namespace fluid2phi {

IsolatedLibrary::IsolatedLibrary(const std::string& path) {
  PADDLE_ENFORCE(dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD) == nullptr,
                 common::errors::AlreadyExists("%s is already loaded.", path));
  const ScopedLibraries registering(this, this);
  PADDLE_ENFORCE_NOT_NULL(
      dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL),
      common::errors::Unavailable("Cannot load %s.", dlerror()));
}

ScopedLibraries::ScopedLibraries(IsolatedLibrary* operators,
                                 IsolatedLibrary* kernels)
    : operators_before_(UseOperatorRegistry(
          operators != nullptr ? &operators->operators_ : nullptr)),
      phi_before_(
          UsePhiRegistries(kernels != nullptr ? &kernels->phi_ : nullptr)) {}

ScopedLibraries::~ScopedLibraries() {
  UseOperatorRegistry(operators_before_);
  UsePhiRegistries(phi_before_);
}

}  // namespace fluid2phi
