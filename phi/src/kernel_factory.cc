#include "paddle/phi/core/kernel_factory.h"

#include <sstream>

#include "paddle/phi/core/kernel_registry.h"

namespace phi {

KernelKeyMap KernelFactory::SelectKernelMap(const std::string& name) const {
  const auto found = kernels_.find(name);
  return found == kernels_.end() ? KernelKeyMap() : found->second;
}

const Kernel& KernelFactory::SelectKernel(const std::string& name,
                                          const KernelKey& key) const {
  static const Kernel invalid;
  const auto named = kernels_.find(name);
  if (named == kernels_.end()) return invalid;
  for (const DataLayout layout : {key.layout(), DataLayout::ALL_LAYOUT}) {
    const auto found = named->second.find({key.backend(), layout, key.dtype()});
    if (found != named->second.end()) return found->second;
  }
  return invalid;
}

KernelResult KernelFactory::SelectKernelOrThrowError(
    const std::string& name, const KernelKey& key) const {
  const Kernel& kernel = SelectKernel(name, key);
  if (kernel.IsValid()) return {kernel};
  std::ostringstream registered;
  for (const auto& entry : SelectKernelMap(name))
    registered << ' ' << entry.first;
  PADDLE_THROW(errors::NotFound(
      "There is no phi kernel %s for %s. Registered:%s.", name, key,
      registered.str().empty() ? " none" : registered.str()));
}

std::ostream& operator<<(std::ostream& out, const KernelKey& key) {
  return out << key.backend() << '/' << key.dtype();
}

}  // namespace phi

void fluid2phi::internal::AddKernel(const char* name, const phi::KernelKey& key,
                                    phi::Kernel (*make)(const phi::KernelKey&),
                                    KernelAdjuster adjust) {
  phi::Kernel kernel = make(key);
  adjust(key, &kernel);
  const bool added = phi::KernelFactory::Instance()
                         .kernels()[name]
                         .emplace(key, std::move(kernel))
                         .second;
  PADDLE_ENFORCE(
      added, common::errors::AlreadyExists(
                 "The phi kernel %s is registered twice for %s.", name, key));
}
