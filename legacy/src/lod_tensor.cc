#include "paddle/fluid/framework/lod_tensor.h"

#include <numeric>

#include "paddle/phi/core/lod_utils.h"

namespace paddle::framework {

LoD ToAbsOffset(const LoD& lod) { return phi::ToAbsOffset(lod); }

LoD ConvertToOffsetBasedLoD(const LoD& lengths) {
  LoD offsets = lengths;
  for (auto& level : offsets) {
    level.insert(level.begin(), 0);
    std::partial_sum(level.begin(), level.end(), level.begin());
  }
  return offsets;
}

}  // namespace paddle::framework
