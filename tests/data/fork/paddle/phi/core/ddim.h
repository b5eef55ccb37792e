#pragma once
#include <vector>

namespace phi {
using DDim = std::vector<long>;
inline long product(const DDim& dims) {
  long count = 1;
  for (long each : dims) count *= each;
  return count;
}
}  // namespace phi
