// The order of a sum depends on the shapes alone, so the number of threads
// never changes a result.
#include <algorithm>
#include <numeric>

#include "cpu/cpu_engine.h"
#include "cpu/for_each_row.h"
#include "funcs/elements.h"
#include "funcs/vectorized.h"

namespace fluid2phi::kernels {
namespace {

template <typename T>
using Total = std::conditional_t<std::is_integral_v<T>, uint64_t, double>;

// A product is rounded as the type's own would be. Only the sum is wider.
template <typename T, bool kProduct>
Computed<T> Term(const Row& row, int64_t i) {
  const auto x = Convert<Computed<T>>(row.At<T>(1, i));
  return kProduct ? x * Computed<T>(row.At<T>(2, i)) : x;
}

// Many short sums side by side: fast, and too short to lose much.
template <typename T, bool kProduct>
FLUID2PHI_VECTORIZED Total<T> SumContiguous(const T* x, const T* y,
                                            int64_t count) {
  using Lane = Computed<T>;
  constexpr int64_t kLanes = 256 / sizeof(Lane);
  constexpr int64_t kTermsPerLane = 128;
  Total<T> totals[kLanes] = {};
  int64_t done = 0;
  while (count - done >= kLanes) {
    Lane lanes[kLanes] = {};
    const int64_t end =
        done + std::min((count - done) / kLanes, kTermsPerLane) * kLanes;
    for (; done < end; done += kLanes) {
      for (int64_t i = 0; i < kLanes; ++i)
        lanes[i] += kProduct ? Lane(x[done + i]) * Lane(y[done + i])
                             : Lane(x[done + i]);
    }
    for (int64_t i = 0; i < kLanes; ++i) totals[i] += lanes[i];
  }
  for (int64_t i = 0; done + i < count; ++i)
    totals[i] +=
        kProduct ? Lane(x[done + i]) * Lane(y[done + i]) : Lane(x[done + i]);
  for (int64_t width = kLanes / 2; width > 0; width /= 2) {
    for (int64_t i = 0; i < width; ++i) totals[i] += totals[i + width];
  }
  return totals[0];
}

template <typename T, bool kProduct>
class Summation {
 public:
  explicit Summation(const Reduction& reduction)
      : kept_(reduction.kept), summed_(reduction.summed) {}

  void Run() const {
    constexpr int64_t kLongSum = 1 << 14;
    const bool outputs_are_neighbours =
        kept_.dims[0] > 1 && kept_.strides[0][1] <= int64_t{sizeof(T)};
    if (outputs_are_neighbours &&
        (summed_.count < 4 || summed_.strides[0][1] != sizeof(T))) {
      ForEachRow(kept_, summed_.count * kBytes,
                 [this](const Row& outputs) { SumSideBySide(outputs); });
    } else if (summed_.count >= kLongSum) {
      VisitRows(kept_, 0, kept_.count, [this](const Row& outputs) {
        for (int64_t i = 0; i < outputs.count; ++i)
          outputs.At<T>(0, i) = Convert<T>(SumInParts(TermsOf(outputs, i)));
      });
    } else {
      ForEachRow(kept_, summed_.count * kBytes, [this](const Row& outputs) {
        Walk terms = summed_;
        for (int64_t i = 0; i < outputs.count; ++i) {
          PointTo(outputs, i, &terms);
          outputs.At<T>(0, i) = Convert<T>(SumRange(terms, 0, terms.count));
        }
      });
    }
  }

 private:
  static constexpr int64_t kBytes = sizeof(T) * (kProduct ? 2 : 1);

  static void PointTo(const Row& outputs, int64_t index, Walk* terms) {
    for (const int operand : {1, 2})
      terms->data[operand] =
          outputs.data[operand] + index * outputs.strides[operand];
  }

  Walk TermsOf(const Row& outputs, int64_t index) const {
    Walk terms = summed_;
    PointTo(outputs, index, &terms);
    return terms;
  }

  static Total<T> SumRange(const Walk& terms, int64_t begin, int64_t end) {
    Total<T> total = 0;
    VisitRows(terms, begin, end, [&total](const Row& row) {
      if constexpr (!kIsShortFloat<T>) {
        if (row.count >= 64 && row.strides[1] == sizeof(T) &&
            (!kProduct || row.strides[2] == sizeof(T))) {
          total += SumContiguous<T, kProduct>(
              &row.At<T>(1, 0), reinterpret_cast<const T*>(row.data[2]),
              row.count);
          return;
        }
      }
      for (int64_t i = 0; i < row.count; ++i)
        total += Term<T, kProduct>(row, i);
    });
    return total;
  }

  static Total<T> SumInParts(const Walk& terms) {
    constexpr int64_t kMostParts = 64;
    int64_t parts = 2;
    while (parts < kMostParts && terms.count / parts >= (1 << 15)) parts *= 2;
    const int64_t size = (terms.count / parts + 64) / 64 * 64;
    Total<T> totals[kMostParts];
    ParallelFor(parts, size * kBytes, [&](int64_t begin, int64_t end) {
      for (int64_t part = begin; part < end; ++part)
        totals[part] = SumRange(terms, part * size,
                                std::min((part + 1) * size, terms.count));
    });
    return std::accumulate(totals, totals + parts, Total<T>{0});
  }

  // For sums across rows, whose terms lie far apart while their outputs' do
  // not.
  void SumSideBySide(const Row& outputs) const {
    constexpr int64_t kTile = 256;
    for (int64_t start = 0; start < outputs.count; start += kTile) {
      Total<T> totals[kTile] = {};
      Row tile = outputs;
      tile.count = std::min(kTile, outputs.count - start);
      VisitRows(TermsOf(outputs, start), 0, summed_.count,
                [&](const Row& terms) {
                  for (int64_t term = 0; term < terms.count; ++term) {
                    for (const int operand : {1, 2})
                      tile.data[operand] =
                          terms.data[operand] + term * terms.strides[operand];
                    for (int64_t i = 0; i < tile.count; ++i)
                      totals[i] += Term<T, kProduct>(tile, i);
                  }
                });
      for (int64_t i = 0; i < tile.count; ++i)
        outputs.At<T>(0, start + i) = Convert<T>(totals[i]);
    }
  }

  const Walk& kept_;
  const Walk& summed_;
};

}  // namespace

void CpuEngine::Sum(const Reduction& reduction) const {
  WithType<FLUID2PHI_NUMBER_TYPES>(reduction.dtype, [&](auto zero) {
    if (reduction.has_y) {
      Summation<decltype(zero), true>(reduction).Run();
    } else {
      Summation<decltype(zero), false>(reduction).Run();
    }
  });
}

}  // namespace fluid2phi::kernels
