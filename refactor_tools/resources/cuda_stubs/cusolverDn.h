// The arguments of a call are for nvcc to check.
#pragma once

#include <cublas_v2.h>

using cusolverDnHandle_t = struct cusolverDnContext*;
using gesvdjInfo_t = struct gesvdjInfo*;
using syevjInfo_t = struct syevjInfo*;
enum cusolverStatus_t { CUSOLVER_STATUS_SUCCESS };
enum cusolverEigMode_t { CUSOLVER_EIG_MODE_NOVECTOR, CUSOLVER_EIG_MODE_VECTOR };

#define FLUID2PHI_STUB(name)       \
  template <typename... Arguments> \
  cusolverStatus_t cusolverDn##name(Arguments...);
#define FLUID2PHI_STUB_EACH_TYPE(name) \
  FLUID2PHI_STUB(S##name)              \
  FLUID2PHI_STUB(D##name)              \
  FLUID2PHI_STUB(C##name)              \
  FLUID2PHI_STUB(Z##name)
FLUID2PHI_STUB_EACH_TYPE(potrf)
FLUID2PHI_STUB_EACH_TYPE(potrf_bufferSize)
FLUID2PHI_STUB_EACH_TYPE(potrfBatched)
FLUID2PHI_STUB_EACH_TYPE(gesvdj)
FLUID2PHI_STUB_EACH_TYPE(gesvdj_bufferSize)
FLUID2PHI_STUB(CreateGesvdjInfo)
FLUID2PHI_STUB(DestroyGesvdjInfo)
FLUID2PHI_STUB(CreateSyevjInfo)
FLUID2PHI_STUB(DestroySyevjInfo)
FLUID2PHI_STUB(Ssyevj)
FLUID2PHI_STUB(Ssyevj_bufferSize)
FLUID2PHI_STUB(Dsyevj)
FLUID2PHI_STUB(Dsyevj_bufferSize)
FLUID2PHI_STUB(Ssyevd)
FLUID2PHI_STUB(Ssyevd_bufferSize)
FLUID2PHI_STUB(Dsyevd)
FLUID2PHI_STUB(Dsyevd_bufferSize)
FLUID2PHI_STUB(Cheevd)
FLUID2PHI_STUB(Cheevd_bufferSize)
FLUID2PHI_STUB(Zheevd)
FLUID2PHI_STUB(Zheevd_bufferSize)
#undef FLUID2PHI_STUB_EACH_TYPE
#undef FLUID2PHI_STUB
