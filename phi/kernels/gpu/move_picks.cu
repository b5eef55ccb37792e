// Indices become pairs of offsets: on the device for one list that lies there,
// else on the host. Writes to one element are grouped, so that they need no
// atomics and come out the same each time.
#include <algorithm>
#include <cub/device/device_radix_sort.cuh>
#include <vector>

#include "fluid2phi/device.h"
#include "funcs/functors.h"
#include "funcs/picks.h"
#include "gpu/backend.h"

namespace fluid2phi::kernels {
namespace {

// For each pick, where it is written and read.
struct Transfers {
  int64_t* to;
  int64_t* from;
  int64_t count;
};

struct OwnedTransfers {
  OwnedTransfers(const phi::Place& place, int64_t count)
      : memory(Allocate(place, 2 * count * sizeof(int64_t))),
        offsets{static_cast<int64_t*>(memory->ptr()),
                static_cast<int64_t*>(memory->ptr()) + count, count} {}

  std::shared_ptr<phi::Allocation> memory;
  Transfers offsets;
  // Whether those with one target are neighbours.
  bool are_grouped = false;
};

__global__ void FindOutOfBoundsKernel(Picks::List list, int64_t count,
                                      bool* found) {
  CUDA_KERNEL_LOOP_TYPE(index, count, int64_t) {
    const int64_t position = list.positions[index];
    if (position < -list.size || position >= list.size) *found = true;
  }
}

__global__ void ListOffsetsKernel(Picks::List list,
                                  const __grid_constant__ Walk along_picks,
                                  int64_t* in_source, int64_t* in_result) {
  CUDA_KERNEL_LOOP_TYPE(index, along_picks.count, int64_t) {
    const int64_t position = list.positions[index];
    in_source[index] =
        (position + (position < 0 ? list.size : 0)) * list.stride;
    in_result[index] = Locate(along_picks, index).offsets[0];
  }
}

// Only the last transfer of each group is done.
template <typename Word>
__global__ void CopyPicksKernel(const __grid_constant__ Walk first,
                                Transfers transfers) {
  CUDA_KERNEL_LOOP_TYPE(index, transfers.count * first.count, int64_t) {
    const int64_t pick = first.count == 1 ? index : index / first.count;
    const int64_t to = transfers.to[pick];
    if (pick + 1 < transfers.count && transfers.to[pick + 1] == to) continue;
    Position at = Locate(first, index - pick * first.count);
    at.offsets[0] += to;
    at.offsets[1] += transfers.from[pick];
    At<Word>(first, at, 0) = At<Word>(first, at, 1);
  }
}

// The first transfer of each group does them all.
template <typename T>
__global__ void AddPicksKernel(const __grid_constant__ Walk first,
                               Transfers transfers) {
  CUDA_KERNEL_LOOP_TYPE(index, transfers.count * first.count, int64_t) {
    int64_t next = index / first.count;
    const int64_t to = transfers.to[next];
    if (next > 0 && transfers.to[next - 1] == to) continue;
    const Position within = Locate(first, index % first.count);
    for (; next < transfers.count && transfers.to[next] == to; ++next) {
      const Position at{{within.offsets[0] + to,
                         within.offsets[1] + transfers.from[next], 0}};
      At<T>(first, at, 0) = Add<T>()(At<T>(first, at, 0), At<T>(first, at, 1));
    }
  }
}

OwnedTransfers ListTransfers(const phi::GPUContext& gpu, bool gather,
                             const Picks& picks, const View& along_picks) {
  OwnedTransfers listed(gpu.GetPlace(), picks.count());
  const Transfers& offsets = listed.offsets;
  listed.are_grouped = gather;
  if (!picks.was_read()) {
    Launch(gpu, offsets.count, &ListOffsetsKernel, *picks.AsOneList(),
           MakeWalk(along_picks), gather ? offsets.from : offsets.to,
           gather ? offsets.to : offsets.from);
    return listed;
  }
  std::vector<int64_t> on_host(2 * offsets.count);
  const auto middle = on_host.begin() + offsets.count;
  auto in_source = gather ? middle : on_host.begin();
  auto in_result = gather ? on_host.begin() : middle;
  picks.VisitBatches(
      along_picks, 0, picks.count(), [&](const Picks::Batch& batch) {
        in_source = std::copy_n(batch.in_source, batch.count, in_source);
        in_result = std::copy_n(batch.in_result, batch.count, in_result);
      });
  listed.are_grouped |= std::is_sorted(on_host.begin(), middle);
  CopyBytes(gpu.GetPlace(), offsets.to, phi::CPUPlace(), on_host.data(),
            listed.memory->size(), /*blocking=*/false);
  return listed;
}

// A stable sort by the low bits of the targets. Those tell any two apart that
// are at most `span` bytes from each other.
OwnedTransfers Grouped(const phi::GPUContext& gpu, const Transfers& listed,
                       int64_t span) {
  int bits = 1;
  while ((span >> bits) != 0) ++bits;
  OwnedTransfers sorted(gpu.GetPlace(), listed.count);
  size_t scratch_bytes = 0;
  const auto sort = [&](void* scratch) {
    PADDLE_ENFORCE_GPU_SUCCESS(cub::DeviceRadixSort::SortPairs(
        scratch, scratch_bytes, reinterpret_cast<const uint64_t*>(listed.to),
        reinterpret_cast<uint64_t*>(sorted.offsets.to), listed.from,
        sorted.offsets.from, listed.count, 0, bits, gpu.stream()));
  };
  sort(nullptr);
  sort(Allocate(gpu.GetPlace(), scratch_bytes)->ptr());
  return sorted;
}

}  // namespace

bool BackendEngine::TakesUnread(const Picks& picks) const {
  const std::optional<Picks::List> list = picks.AsOneList();
  if (!list) return false;
  phi::DenseTensor storage;
  const View flag = Scratch(*this, {1}, phi::DataType::BOOL, &storage);
  Clear(*this, flag);
  Launch(gpu_, picks.count(), &FindOutOfBoundsKernel, *list, picks.count(),
         reinterpret_cast<bool*>(flag.data));
  bool found = false;
  CopyBytes(phi::CPUPlace(), &found, gpu_.GetPlace(), flag.data, sizeof(found),
            /*blocking=*/true);
  return !found;
}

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
  const bool gather = move == Move::kGather;
  const Walk first = gather ? MakeWalk(parts.of_one_pick, picks.first_pick())
                            : MakeWalk(picks.first_pick(), parts.of_one_pick);
  if (first.count == 0 || picks.count() == 0) return;

  OwnedTransfers transfers =
      ListTransfers(gpu_, gather, picks, parts.along_picks);
  if (!transfers.are_grouped)
    transfers = Grouped(gpu_, transfers.offsets, picks.SpanInSource());
  const int64_t items = picks.count() * first.count;
  if (move == Move::kScatterAdd) {
    WithType<FLUID2PHI_FLOAT_TYPES>(result.dtype, [&](auto zero) {
      Launch(gpu_, items, &AddPicksKernel<decltype(zero)>, first,
             transfers.offsets);
    });
  } else {
    WithWord<Pack<uint64_t, 2>>(phi::SizeOf(result.dtype), [&](auto word) {
      Launch(gpu_, items, &CopyPicksKernel<decltype(word)>, first,
             transfers.offsets);
    });
  }
}

}  // namespace fluid2phi::kernels
