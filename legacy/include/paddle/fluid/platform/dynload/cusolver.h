// fluid loads cuSOLVER at run time. Here the names are the library's own, so
// link it.
#pragma once

#include <cusolverDn.h>

namespace paddle::platform::dynload {

#define FLUID2PHI_USE_EACH_TYPE(name)                                  \
  using ::cusolverDnS##name, ::cusolverDnD##name, ::cusolverDnC##name, \
      ::cusolverDnZ##name
FLUID2PHI_USE_EACH_TYPE(potrf);
FLUID2PHI_USE_EACH_TYPE(potrf_bufferSize);
FLUID2PHI_USE_EACH_TYPE(potrfBatched);
FLUID2PHI_USE_EACH_TYPE(gesvdj);
FLUID2PHI_USE_EACH_TYPE(gesvdj_bufferSize);
#undef FLUID2PHI_USE_EACH_TYPE

using ::cusolverDnCheevd;
using ::cusolverDnCheevd_bufferSize;
using ::cusolverDnCreateGesvdjInfo;
using ::cusolverDnCreateSyevjInfo;
using ::cusolverDnDestroyGesvdjInfo;
using ::cusolverDnDestroySyevjInfo;
using ::cusolverDnDsyevd;
using ::cusolverDnDsyevd_bufferSize;
using ::cusolverDnDsyevj;
using ::cusolverDnDsyevj_bufferSize;
using ::cusolverDnSsyevd;
using ::cusolverDnSsyevd_bufferSize;
using ::cusolverDnSsyevj;
using ::cusolverDnSsyevj_bufferSize;
using ::cusolverDnZheevd;
using ::cusolverDnZheevd_bufferSize;

}  // namespace paddle::platform::dynload
