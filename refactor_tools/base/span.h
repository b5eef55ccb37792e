// Places in source files.
#pragma once

#include <cstdint>
#include <string>
#include "base/records.h"

namespace fluid2phi {

// Byte offsets in a file.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
  bool Contains(Range inner) const {
    return begin <= inner.begin && inner.end <= end;
  }
  FLUID2PHI_FIELDS(Range, begin, end)
};

// A range of the file with this real path. No file means none.
struct Span {
  std::string file;
  Range range;
  FLUID2PHI_FIELDS(Span, file, range)
};

}  // namespace fluid2phi
