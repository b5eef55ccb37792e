#include "paddle/fluid/framework/lod_tensor.h"

#include <numeric>

namespace paddle::framework {

LoD ToAbsOffset(const LoD& lod) {
  LoD absolute = lod;
  for (size_t below = lod.size(); below-- > 1;) {
    for (size_t& offset : absolute[below - 1])
      offset = absolute[below].at(offset);
  }
  return absolute;
}

LoD ConvertToOffsetBasedLoD(const LoD& lengths) {
  LoD offsets = lengths;
  for (auto& level : offsets) {
    level.insert(level.begin(), 0);
    std::partial_sum(level.begin(), level.end(), level.begin());
  }
  return offsets;
}

}  // namespace paddle::framework
