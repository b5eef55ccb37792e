#include "softmax_functors.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_SOFTMAX(T)                                          \
  template class SoftmaxFunctor<FLUID2PHI_LIBRARY_CONTEXT, T, false>; \
  template class SoftmaxFunctor<FLUID2PHI_LIBRARY_CONTEXT, T, true>;  \
  template class SoftmaxGradFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_REALS(FLUID2PHI_SOFTMAX);
FLUID2PHI_SOFTMAX(platform::float16);

}  // namespace math
}  // namespace operators
}  // namespace paddle
