#pragma once

#include "cpu/parallel.h"
#include "funcs/rows.h"

namespace fluid2phi::kernels {

// Visits all of a walk, in any order. Each element touches `bytes_each`.
inline void ForEachRow(const Walk& walk, int64_t bytes_each, RowVisitor visit) {
  ParallelFor(walk.count, bytes_each, [&](int64_t begin, int64_t end) { VisitRows(walk, begin, end, visit); });
}

}  // namespace fluid2phi::kernels
