#include "paddle/phi/core/lod_utils.h"

#include <numeric>

#include "paddle/common/enforce.h"

phi::LegacyLoD phi::ToAbsOffset(const LegacyLoD& lod) {
  LegacyLoD absolute = lod;
  for (size_t below = lod.size(); below-- > 1;) {
    for (size_t& offset : absolute[below - 1])
      offset = absolute[below].at(offset);
  }
  return absolute;
}

phi::LegacyLoD phi::ConvertToLengthBasedLoD(const LegacyLoD& offsets) {
  LegacyLoD lengths = offsets;
  for (auto& level : lengths) {
    std::adjacent_difference(level.begin(), level.end(), level.begin());
    if (!level.empty()) level.erase(level.begin());
  }
  return lengths;
}

void phi::AppendLoD(LegacyLoD* lod, const LegacyLoD& lengths) {
  if (lod->empty()) lod->assign(lengths.size(), {0});
  PADDLE_ENFORCE_EQ(lod->size(), lengths.size(),
                    common::errors::InvalidArgument(
                        "The two LoDs must have as many levels."));
  for (size_t level = 0; level < lengths.size(); ++level) {
    auto& offsets = (*lod)[level];
    if (offsets.empty()) offsets.push_back(0);
    for (const size_t length : lengths[level])
      offsets.push_back(offsets.back() + length);
  }
}
