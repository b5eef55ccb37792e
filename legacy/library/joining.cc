#include "joining.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_JOINING(T)                                  \
  template class ConcatFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template class SplitFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_ALL_ELEMENTS(FLUID2PHI_JOINING);

}  // namespace math
}  // namespace operators
}  // namespace paddle
