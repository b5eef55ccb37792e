#include "sequence_rows.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_SEQUENCE_ROWS(T)                                      \
  template class CopyMatrixRowsFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>;   \
  template class PaddingLoDTensorFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template class UnpaddingLoDTensorFunctor<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_NUMBERS(FLUID2PHI_SEQUENCE_ROWS);

}  // namespace math
}  // namespace operators
}  // namespace paddle
