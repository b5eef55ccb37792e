#include "fluid2phi/phi_registries.h"

#include <utility>

namespace {

thread_local fluid2phi::PhiRegistries* of_this_thread = nullptr;

fluid2phi::PhiRegistries& Current() {
  static auto* const of_the_process = new fluid2phi::PhiRegistries;
  return of_this_thread != nullptr ? *of_this_thread : *of_the_process;
}

}  // namespace

fluid2phi::PhiRegistries* fluid2phi::UsePhiRegistries(
    PhiRegistries* registries) {
  return std::exchange(of_this_thread, registries);
}

phi::KernelFactory& phi::KernelFactory::Instance() { return Current().kernels; }
phi::MetaFnFactory& phi::MetaFnFactory::Instance() {
  return Current().infer_metas;
}
phi::OpUtilsMap& phi::OpUtilsMap::Instance() { return Current().mappings; }
