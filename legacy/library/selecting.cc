#include "selecting.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_SELECTING(T)                                     \
  template class MaxOutFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>;      \
  template class MaxOutGradFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>;  \
  template class Unpool2dMaxFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template class Unpool2dMaxGradFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_REALS(FLUID2PHI_SELECTING);

}  // namespace math
}  // namespace operators
}  // namespace paddle
