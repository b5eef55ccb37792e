#include "broadcasting.h"

#include "instantiations.h"

namespace paddle {
namespace operators {

#define FLUID2PHI_BROADCAST_OF_RANK(T, rank)                         \
  template struct EigenBroadcast<FLUID2PHI_LIBRARY_DEVICE, T, rank>; \
  template struct EigenBroadcastGrad<FLUID2PHI_LIBRARY_DEVICE, T, rank>
#define FLUID2PHI_BROADCAST(T)       \
  FLUID2PHI_BROADCAST_OF_RANK(T, 1); \
  FLUID2PHI_BROADCAST_OF_RANK(T, 2); \
  FLUID2PHI_BROADCAST_OF_RANK(T, 3); \
  FLUID2PHI_BROADCAST_OF_RANK(T, 4); \
  FLUID2PHI_BROADCAST_OF_RANK(T, 5); \
  FLUID2PHI_BROADCAST_OF_RANK(T, 6)
FLUID2PHI_FOR_NUMBERS(FLUID2PHI_BROADCAST);
FLUID2PHI_BROADCAST(bool);
FLUID2PHI_BROADCAST(platform::float16);

// The gradient of expand_as also names rank 0.
#define FLUID2PHI_SUM_OF_NO_AXES(T) \
  template struct EigenBroadcastGrad<FLUID2PHI_LIBRARY_DEVICE, T, 0>
FLUID2PHI_FOR_NUMBERS(FLUID2PHI_SUM_OF_NO_AXES);

}  // namespace operators
}  // namespace paddle
