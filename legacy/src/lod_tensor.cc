#include "paddle/fluid/framework/lod_tensor.h"

#include <algorithm>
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

LoD ConvertToLengthBasedLoD(const LoD& offsets) {
  return phi::ConvertToLengthBasedLoD(offsets);
}

std::string LoDToString(const LoD& lod) {
  std::string text = "{";
  for (const auto& level : lod) {
    text += "{";
    for (size_t i = 0; i < level.size(); ++i)
      text += (i > 0 ? ", " : "") + std::to_string(level[i]);
    text += "}";
  }
  return text + "}";
}

bool CheckLoD(const LoD& lod, int rows) {
  for (size_t i = 0; i < lod.size(); ++i) {
    const auto& level = lod[i];
    if (level.size() < 2 || level.front() != 0 ||
        !std::is_sorted(level.begin(), level.end()))
      return false;
    if (i > 0 && lod[i - 1].back() != level.size() - 1) return false;
  }
  return lod.empty() || rows <= 0 ||
         lod.back().back() == static_cast<size_t>(rows);
}

std::pair<LoD, std::pair<size_t, size_t>> GetSubLoDAndAbsoluteOffset(
    const LoD& lod, size_t begin, size_t end, size_t level) {
  LoD part;
  for (; level < lod.size(); ++level) {
    const auto& offsets = lod[level];
    PADDLE_ENFORCE(
        begin <= end && end < offsets.size(),
        platform::errors::InvalidArgument("Level %d has no sequences %d to %d.",
                                          level, begin, end));
    part.emplace_back(&offsets[begin], &offsets[end] + 1);
    begin = part.back().front();
    end = part.back().back();
  }
  return {ConvertToLengthBasedLoD(part), {begin, end}};
}

void AppendLoD(LoD* lod, const LoD& lengths) { phi::AppendLoD(lod, lengths); }

}  // namespace paddle::framework
