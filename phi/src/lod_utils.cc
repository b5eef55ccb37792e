#include "paddle/phi/core/lod_utils.h"

phi::LegacyLoD phi::ToAbsOffset(const LegacyLoD& lod) {
  LegacyLoD absolute = lod;
  for (size_t below = lod.size(); below-- > 1;) {
    for (size_t& offset : absolute[below - 1])
      offset = absolute[below].at(offset);
  }
  return absolute;
}
