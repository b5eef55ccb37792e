// All that phi code registers by name. The process has one set; a thread may
// use another, so that two libraries can each have a kernel of one name.
#pragma once

#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/infermeta_utils.h"
#include "paddle/phi/core/kernel_factory.h"

namespace fluid2phi {

struct PhiRegistries {
  phi::KernelFactory kernels;
  phi::MetaFnFactory infer_metas;
  phi::OpUtilsMap mappings;
};

// Makes each Instance() on this thread answer from `registries`, or from the
// process's if null. Returns the set that was in use.
PhiRegistries* UsePhiRegistries(PhiRegistries* registries);

}  // namespace fluid2phi
