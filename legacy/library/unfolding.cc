#include "unfolding.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_UNFOLDING(T)                                                 \
  template class Im2ColFunctor<ColFormat::kCFO, FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template class Im2ColFunctor<ColFormat::kOCF, FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template class Col2ImFunctor<ColFormat::kCFO, FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template class Col2ImFunctor<ColFormat::kOCF, FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template class Vol2ColFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>;                 \
  template class Col2VolFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_REALS(FLUID2PHI_UNFOLDING);

}  // namespace math
}  // namespace operators
}  // namespace paddle
