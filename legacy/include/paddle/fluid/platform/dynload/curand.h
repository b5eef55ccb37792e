// fluid loads cuRAND at run time. Here the names are the library's own, so link
// it.
#pragma once

#include <curand.h>
#include <curand_kernel.h>

#ifdef CURAND_VER_MAJOR
namespace paddle::platform::dynload {

using ::curandCreateGenerator;
using ::curandDestroyGenerator;
using ::curandGenerateNormal;
using ::curandGenerateUniform;
using ::curandGenerateUniformDouble;
using ::curandSetPseudoRandomGeneratorSeed;
using ::curandSetStream;

}  // namespace paddle::platform::dynload
#endif
