#include "dense_functors.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_FILL(T) \
  template struct SetConstant<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_ALL_ELEMENTS(FLUID2PHI_FILL);

#define FLUID2PHI_TRANSPOSE(T)                                \
  template struct Transpose<FLUID2PHI_LIBRARY_CONTEXT, T, 1>; \
  template struct Transpose<FLUID2PHI_LIBRARY_CONTEXT, T, 2>; \
  template struct Transpose<FLUID2PHI_LIBRARY_CONTEXT, T, 3>; \
  template struct Transpose<FLUID2PHI_LIBRARY_CONTEXT, T, 4>; \
  template struct Transpose<FLUID2PHI_LIBRARY_CONTEXT, T, 5>; \
  template struct Transpose<FLUID2PHI_LIBRARY_CONTEXT, T, 6>; \
  template struct TransposeNormal<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_ALL_ELEMENTS(FLUID2PHI_TRANSPOSE);

#define FLUID2PHI_MATRIX_SUMS(T)                            \
  template struct RowwiseAdd<FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template struct RowwiseSum<FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template struct RowwiseMean<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_REALS(FLUID2PHI_MATRIX_SUMS);

#define FLUID2PHI_COLUMN_SUM(T) \
  template struct ColwiseSum<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_NUMBERS(FLUID2PHI_COLUMN_SUM);

}  // namespace math
}  // namespace operators
}  // namespace paddle
