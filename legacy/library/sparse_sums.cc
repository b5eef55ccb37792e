#include "sparse_sums.h"

#include "instantiations.h"

namespace paddle {
namespace operators {
namespace math {

#define FLUID2PHI_SPARSE_SUMS(T)                                         \
  template struct SelectedRowsAddToTensor<FLUID2PHI_LIBRARY_CONTEXT, T>; \
  template struct scatter::MergeAdd<FLUID2PHI_LIBRARY_CONTEXT, T>
FLUID2PHI_FOR_NUMBERS(FLUID2PHI_SPARSE_SUMS);
FLUID2PHI_SPARSE_SUMS(platform::float16);

}  // namespace math
}  // namespace operators
}  // namespace paddle
