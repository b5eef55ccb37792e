#pragma once

#include <iosfwd>
#include <vector>

#include "paddle/fluid/framework/lod_tensor.h"

namespace paddle::framework {

// The sequences of one LoD level, longest first. Equal ones keep their order.
class LoDRankTable {
 public:
  struct TableItem {
    size_t index;
    size_t length;
  };

  void Reset(const LoD& lod, size_t level);

  const std::vector<TableItem>& items() const { return items_; }
  // The levels above the ranked one.
  const LoD& coarse_lod() const { return above_; }
  size_t level() const { return above_.size(); }

 private:
  std::vector<TableItem> items_;
  LoD above_;
};

std::ostream& operator<<(std::ostream& out, const LoDRankTable& table);

}  // namespace paddle::framework
