#include <algorithm>
#include <cstring>

#include "cpu/copy_rows.h"
#include "cpu/cpu_engine.h"
#include "cpu/parallel.h"
#include "funcs/functors.h"
#include "funcs/picks.h"

namespace fluid2phi::kernels {
namespace {

struct Offsets {
  const int64_t* to;
  const int64_t* from;
  int64_t count;
};

template <typename Word>
void CopyElements(char* to, const char* from, const Offsets offsets) {
  // Scattered stores wait in line for memory, unless it was asked for ahead.
  constexpr int64_t kAhead = 32;
  for (int64_t i = 0; i < offsets.count; ++i) {
    if (i + kAhead < offsets.count) __builtin_prefetch(to + offsets.to[i + kAhead], 1);
    std::memcpy(to + offsets.to[i], from + offsets.from[i], sizeof(Word));
  }
}

template <typename T>
void AddRow(const Row& row) {
  for (int64_t i = 0; i < row.count; ++i) row.At<T>(0, i) = Add<T>()(row.At<T>(0, i), row.At<T>(1, i));
}

// Does the elements [begin, end) of each pick.
void MoveSubarrays(const Walk& first, int64_t begin, int64_t end, const Offsets& offsets, RowFunction move_row) {
  if (first.rank == 1) {
    Row row{{}, {first.strides[0][0], first.strides[0][1]}, end - begin};
    for (int64_t i = 0; i < offsets.count; ++i) {
      row.data[0] = first.data[0] + offsets.to[i] + begin * row.strides[0];
      row.data[1] = first.data[1] + offsets.from[i] + begin * row.strides[1];
      move_row(row);
    }
    return;
  }
  Walk each = first;
  for (int64_t i = 0; i < offsets.count; ++i) {
    each.data[0] = first.data[0] + offsets.to[i];
    each.data[1] = first.data[1] + offsets.from[i];
    VisitRows(each, begin, end, move_row);
  }
}

}  // namespace

void CpuEngine::MovePicks(Move move, const Picks& picks, const View& result) const {
  const Picks::Parts parts = picks.Split(result);
  const bool gather = move == Move::kGather;
  const Walk first = gather ? MakeWalk(parts.of_one_pick, picks.first_pick()) : MakeWalk(picks.first_pick(), parts.of_one_pick);
  if (first.count == 0 || picks.count() == 0) return;
  const int64_t element = phi::SizeOf(result.dtype);
  RowFunction move_row = RowCopier(picks.first_pick().dtype, result.dtype);
  const bool only_copies = move != Move::kScatterAdd && picks.first_pick().dtype == result.dtype;
  if (move == Move::kScatterAdd) WithType<FLUID2PHI_FLOAT_TYPES>(result.dtype, [&](auto zero) { move_row = &AddRow<decltype(zero)>; });

  const auto run = [&](int64_t first_pick, int64_t end_pick, int64_t begin, int64_t end) {
    picks.VisitBatches(parts.along_picks, first_pick, end_pick, [&](const Picks::Batch& batch) {
      const Offsets offsets{gather ? batch.in_result : batch.in_source, gather ? batch.in_source : batch.in_result, batch.count};
      if (first.count > 1 || !only_copies) return MoveSubarrays(first, begin, end, offsets, move_row);
      WithWord(element, [&](auto word) { CopyElements<decltype(word)>(first.data[0], first.data[1], offsets); });
    });
  };

  // Where two picks may write different values to one element, they must stay in order.
  const View& along = parts.along_picks;
  const bool same_value = std::all_of(along.strides, along.strides + along.rank, [](int64_t stride) { return stride == 0; });
  if (picks.divisible() && (gather || (move == Move::kScatter && same_value))) {
    ParallelFor(picks.count(), 2 * element * first.count + sizeof(int64_t), [&](int64_t begin, int64_t end) { run(begin, end, 0, first.count); });
  } else if (first.count * element >= 512) {
    ParallelFor(first.count, 2 * element * picks.count(), [&](int64_t begin, int64_t end) { run(0, picks.count(), begin, end); });
  } else {
    run(0, picks.count(), 0, first.count);
  }
}

}  // namespace fluid2phi::kernels
