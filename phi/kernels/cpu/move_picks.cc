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

// Scattered stores wait in line for memory, unless it was asked for this many
// stores ahead.
constexpr int64_t kAhead = 32;
// A target of up to this size is likely in the cache of one core.
constexpr size_t kCachedBytes = 1 << 20;

// x[list] = values, for the positions [begin, end) of x. Threads that share out
// x, and not the list, keep repeated writes in order.
template <typename Word>
void ScatterWithin(char* to, const Picks::List list, const char* from,
                   int64_t from_stride, int64_t count, int64_t begin,
                   int64_t end) {
  const auto position_at = [list](int64_t i) {
    return list.positions[i] + (list.positions[i] < 0 ? list.size : 0);
  };
  if (end - begin == list.size && list.size * sizeof(Word) <= kCachedBytes) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; ++i)
      std::memcpy(to + position_at(i) * list.stride, from + i * from_stride,
                  sizeof(Word));
    return;
  }
  constexpr int64_t kBatch = 512;
  char* targets[kBatch];
  Word values[kBatch];
  for (int64_t start = 0; start < count; start += kBatch) {
    int64_t own = 0;
    for (int64_t i = start, stop = std::min(start + kBatch, count); i < stop;
         ++i) {
      const int64_t position = position_at(i);
      targets[own] = to + position * list.stride;
      std::memcpy(&values[own], from + i * from_stride, sizeof(Word));
      own += static_cast<uint64_t>(position - begin) <
             static_cast<uint64_t>(end - begin);
    }
    for (int64_t i = 0; i < std::min(own, kAhead); ++i)
      __builtin_prefetch(targets[i], 1);
    for (int64_t i = 0; i < own; ++i) {
      if (i + kAhead < own) __builtin_prefetch(targets[i + kAhead], 1);
      std::memcpy(targets[i], &values[i], sizeof(Word));
    }
  }
}

bool ScatterByList(const Picks& picks, const View& along_picks) {
  const std::optional<Picks::List> list = picks.AsOneList();
  const Walk values = MakeWalk(along_picks);
  if (!list || values.rank > 1) return false;
  constexpr int64_t kLineOfCache = 64;
  WithWord(phi::SizeOf(along_picks.dtype), [&](auto word) {
    // Each thread reads the whole list, so more than a few gain nothing.
    const int64_t shares = list->size * sizeof(word) <= kCachedBytes ? 1 : 4;
    ParallelFor(shares, values.count * kLineOfCache / 4 / shares,
                [to = picks.first_pick().data, list = *list,
                 from = values.data[0], stride = values.strides[0][0],
                 count = values.count, shares](int64_t begin, int64_t end) {
                  if (begin < end)
                    ScatterWithin<decltype(word)>(to, list, from, stride, count,
                                                  list.size * begin / shares,
                                                  list.size * end / shares);
                });
  });
  return true;
}

template <typename Word>
void CopyElements(char* to, const char* from, const Offsets offsets) {
  for (int64_t i = 0; i < offsets.count; ++i) {
    if (i + kAhead < offsets.count)
      __builtin_prefetch(to + offsets.to[i + kAhead], 1);
    std::memcpy(to + offsets.to[i], from + offsets.from[i], sizeof(Word));
  }
}

template <typename T>
void AddRow(const Row& row) {
  for (int64_t i = 0; i < row.count; ++i)
    row.At<T>(0, i) = Add<T>()(row.At<T>(0, i), row.At<T>(1, i));
}

// Does the elements [begin, end) of each pick.
void MoveSubarrays(const Walk& first, int64_t begin, int64_t end,
                   const Offsets& offsets, RowFunction move_row) {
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

void CpuEngine::MovePicks(Move move, const Picks& picks,
                          const View& result) const {
  const Picks::Parts parts = picks.Split(result);
  const bool gather = move == Move::kGather;
  const Walk first = gather ? MakeWalk(parts.of_one_pick, picks.first_pick())
                            : MakeWalk(picks.first_pick(), parts.of_one_pick);
  if (first.count == 0 || picks.count() == 0) return;
  const int64_t element = phi::SizeOf(result.dtype);
  RowFunction move_row = RowCopier(picks.first_pick().dtype, result.dtype);
  const bool only_copies =
      move != Move::kScatterAdd && picks.first_pick().dtype == result.dtype;
  if (move == Move::kScatterAdd)
    WithType<FLUID2PHI_FLOAT_TYPES>(
        result.dtype, [&](auto zero) { move_row = &AddRow<decltype(zero)>; });

  if (move == Move::kScatter && only_copies && first.count == 1 &&
      ScatterByList(picks, parts.along_picks))
    return;

  const auto run = [&](int64_t first_pick, int64_t end_pick, int64_t begin,
                       int64_t end) {
    picks.VisitBatches(
        parts.along_picks, first_pick, end_pick,
        [&](const Picks::Batch& batch) {
          const Offsets offsets{gather ? batch.in_result : batch.in_source,
                                gather ? batch.in_source : batch.in_result,
                                batch.count};
          if (first.count > 1 || !only_copies)
            return MoveSubarrays(first, begin, end, offsets, move_row);
          WithWord(element, [&](auto word) {
            CopyElements<decltype(word)>(first.data[0], first.data[1], offsets);
          });
        });
  };

  // Two picks may write to one element, so threads share out only what is
  // within a pick.
  if (gather && picks.divisible()) {
    ParallelFor(
        picks.count(), 2 * element * first.count + sizeof(int64_t),
        [&](int64_t begin, int64_t end) { run(begin, end, 0, first.count); });
  } else if (first.count * element >= 512) {
    ParallelFor(
        first.count, 2 * element * picks.count(),
        [&](int64_t begin, int64_t end) { run(0, picks.count(), begin, end); });
  } else {
    run(0, picks.count(), 0, first.count);
  }
}

}  // namespace fluid2phi::kernels
