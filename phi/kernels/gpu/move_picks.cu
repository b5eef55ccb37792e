// The host turns indices into offsets, since it has read them to check their
// bounds anyway. Writes to one element are grouped, so that they need no
// atomics and come out the same each time.
#include <algorithm>
#include <vector>

#include "funcs/functors.h"
#include "funcs/picks.h"
#include "gpu/backend.h"
#include "paddle/phi/core/tensor_utils.h"

namespace fluid2phi::kernels {
namespace {

struct Transfer {
  int64_t to, from;
};

template <typename Word>
__global__ void CopyPicksKernel(const __grid_constant__ Walk first,
                                const Transfer* transfers, int64_t count) {
  CUDA_KERNEL_LOOP_TYPE(index, count * first.count, int64_t) {
    const Transfer transfer = transfers[index / first.count];
    Position at = Locate(first, index % first.count);
    at.offsets[0] += transfer.to;
    at.offsets[1] += transfer.from;
    At<Word>(first, at, 0) = At<Word>(first, at, 1);
  }
}

// The first transfer of each group does them all.
template <typename T>
__global__ void AddPicksKernel(const __grid_constant__ Walk first,
                               const Transfer* transfers, int64_t count) {
  CUDA_KERNEL_LOOP_TYPE(index, count * first.count, int64_t) {
    int64_t next = index / first.count;
    const int64_t to = transfers[next].to;
    if (next > 0 && transfers[next - 1].to == to) continue;
    const Position within = Locate(first, index % first.count);
    for (; next < count && transfers[next].to == to; ++next) {
      const Position at{{within.offsets[0] + to,
                         within.offsets[1] + transfers[next].from, 0}};
      At<T>(first, at, 0) = Add<T>()(At<T>(first, at, 0), At<T>(first, at, 1));
    }
  }
}

std::vector<Transfer> ListTransfers(Engine::Move move, const Picks& picks,
                                    const View& along_picks) {
  const bool gather = move == Engine::Move::kGather;
  std::vector<Transfer> transfers;
  transfers.reserve(picks.count());
  picks.VisitBatches(
      along_picks, 0, picks.count(), [&](const Picks::Batch& batch) {
        for (int64_t i = 0; i < batch.count; ++i) {
          transfers.push_back(
              gather ? Transfer{batch.in_result[i], batch.in_source[i]}
                     : Transfer{batch.in_source[i], batch.in_result[i]});
        }
      });
  const auto by_target = [](const Transfer& a, const Transfer& b) {
    return a.to < b.to;
  };
  if (!std::is_sorted(transfers.begin(), transfers.end(), by_target))
    std::stable_sort(transfers.begin(), transfers.end(), by_target);
  if (move == Engine::Move::kScatter) {
    const auto same_target = [](const Transfer& a, const Transfer& b) {
      return a.to == b.to;
    };
    transfers.erase(
        transfers.begin(),
        std::unique(transfers.rbegin(), transfers.rend(), same_target).base());
  }
  return transfers;
}

}  // namespace

void BackendEngine::MovePicks(Move move, const Picks& picks,
                              const View& result) const {
  if (const phi::DataType dtype = picks.first_pick().dtype;
      result.dtype != dtype) {
    phi::DenseTensor storage;
    const View converted = Scratch(*this, result.shape(), dtype, &storage);
    Assign(converted, result);
    return MovePicks(move, picks, converted);
  }
  const Picks::Parts parts = picks.Split(result);
  const Walk first = move == Move::kGather
                         ? MakeWalk(parts.of_one_pick, picks.first_pick())
                         : MakeWalk(picks.first_pick(), parts.of_one_pick);
  if (first.count == 0 || picks.count() == 0) return;

  const std::vector<Transfer> on_host =
      ListTransfers(move, picks, parts.along_picks);
  const auto count = static_cast<int64_t>(on_host.size());
  const auto memory = Allocate(gpu_.GetPlace(), count * sizeof(Transfer));
  CopyBytes(memory->place(), memory->ptr(), phi::CPUPlace(), on_host.data(),
            memory->size(), /*blocking=*/false);
  const auto* transfers = static_cast<const Transfer*>(memory->ptr());
  if (move == Move::kScatterAdd) {
    WithType<FLUID2PHI_FLOAT_TYPES>(result.dtype, [&](auto zero) {
      Launch(gpu_, count * first.count, &AddPicksKernel<decltype(zero)>, first,
             transfers, count);
    });
  } else {
    WithWord<Pack<uint64_t, 2>>(phi::SizeOf(result.dtype), [&](auto word) {
      Launch(gpu_, count * first.count, &CopyPicksKernel<decltype(word)>, first,
             transfers, count);
    });
  }
}

}  // namespace fluid2phi::kernels
