#include "paddle/fluid/framework/lod_rank_table.h"

#include <algorithm>
#include <ostream>

namespace paddle::framework {

void LoDRankTable::Reset(const LoD& lod, size_t level) {
  PADDLE_ENFORCE_LT(
      level, lod.size(),
      platform::errors::InvalidArgument("The LoD has no level %d.", level));
  above_.assign(lod.data(), lod.data() + level);
  items_.clear();
  const LoD lengths = ConvertToLengthBasedLoD({lod[level]});
  for (const size_t length : lengths.front())
    items_.push_back({items_.size(), length});
  std::stable_sort(items_.begin(), items_.end(), [](TableItem a, TableItem b) {
    return b.length < a.length;
  });
}

std::ostream& operator<<(std::ostream& out, const LoDRankTable& table) {
  for (const auto& [index, length] : table.items())
    out << "sequence " << index << " has length " << length << '\n';
  return out;
}

}  // namespace paddle::framework
