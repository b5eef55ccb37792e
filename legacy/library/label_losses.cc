#include "label_losses.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

template class CrossEntropyFunctor<FLUID2PHI_LIBRARY_CONTEXT, float>;
template class CrossEntropyFunctor<FLUID2PHI_LIBRARY_CONTEXT, double>;
#ifdef __CUDACC__
template class CrossEntropyFunctor<FLUID2PHI_LIBRARY_CONTEXT,
                                   platform::float16>;
#endif

}  // namespace math
}  // namespace operators
}  // namespace paddle
