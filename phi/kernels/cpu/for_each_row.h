#pragma once

#include "cpu/parallel.h"
#include "funcs/rows.h"

namespace fluid2phi::kernels {

// Visits all of a walk, in any order. Each element touches `bytes_each`.
template <typename Visit>
void ForEachRow(const Walk& walk, int64_t bytes_each, Visit visit) {
  if (walk.count == 0) return;
  if (walk.rank > 1) {
    return ParallelFor(walk.count, bytes_each,
                       [&walk, visit](int64_t begin, int64_t end) {
                         VisitRows(walk, begin, end, visit);
                       });
  }
  const Row whole{{walk.data[0], walk.data[1], walk.data[2]},
                  {walk.strides[0][0], walk.strides[0][1], walk.strides[0][2]},
                  walk.count};
  ParallelFor(walk.count, bytes_each,
              [whole, visit](int64_t begin, int64_t end) {
                visit(whole.Part(begin, end));
              });
}

}  // namespace fluid2phi::kernels
