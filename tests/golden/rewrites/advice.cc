// Errors that have a known cause get its advice.
// RUN: FLUID2PHI_CUDA_HEADERS=none rewrite .
#include "paddle/fluid/framework/op_registry.h"

const size_t* Offsets(paddle::framework::LoD& lod, const phi::Place& place) {
  return lod[0].CUDAData(place);
}
//--- sort.cu
namespace today {
template <int kCategory, bool kIsPrimitive, typename Bits, typename T>
struct BaseTraits {};
}  // namespace today

struct Traits : today::BaseTraits<3, true, false, unsigned, float> {};
