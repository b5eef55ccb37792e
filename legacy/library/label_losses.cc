#include "label_losses.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_CROSS_ENTROPY(T) \
  template class CrossEntropyFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_REALS(FLUID2PHI_CROSS_ENTROPY);
#ifdef __CUDACC__
FLUID2PHI_CROSS_ENTROPY(platform::float16);
#endif

}  // namespace math
}  // namespace operators
}  // namespace paddle
