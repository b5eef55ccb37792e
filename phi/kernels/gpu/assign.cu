#include <cstring>

#include "funcs/elements.h"
#include "gpu/backend.h"

namespace fluid2phi::kernels {
namespace {

using Widest = Pack<uint64_t, 2>;

template <typename Word>
__global__ void CopyKernel(const __grid_constant__ Walk walk) {
  CUDA_KERNEL_LOOP_TYPE(index, walk.count, int64_t) {
    const Position at = Locate(walk, index);
    At<Word>(walk, at, 0) = At<Word>(walk, at, 1);
  }
}

template <typename Word>
__global__ void FillKernel(const __grid_constant__ Walk walk, const Word word) {
  CUDA_KERNEL_LOOP_TYPE(index, walk.count, int64_t) {
    At<Word>(walk, Locate(walk, index), 0) = word;
  }
}

template <typename Word>
__global__ void CopyWhereKernel(const __grid_constant__ Walk walk) {
  CUDA_KERNEL_LOOP_TYPE(index, walk.count, int64_t) {
    const Position at = Locate(walk, index);
    if (At<uint8_t>(walk, at, 2) != 0)
      At<Word>(walk, at, 0) = At<Word>(walk, at, 1);
  }
}

// For a contiguous target and mask, and one value.
template <typename Word>
__global__ void FillPacksWhereKernel(const __grid_constant__ Walk walk,
                                     int64_t packs) {
  constexpr int kCount = kPackBytes / sizeof(Word);
  const Word word = *reinterpret_cast<const Word*>(walk.data[1]);
  auto* target = reinterpret_cast<Pack<Word, kCount>*>(walk.data[0]);
  CUDA_KERNEL_LOOP_TYPE(index, packs, int64_t) {
    const auto mask =
        reinterpret_cast<const Pack<uint8_t, kCount>*>(walk.data[2])[index];
    auto pack = target[index];
    for (int i = 0; i < kCount; ++i)
      pack.items[i] = mask.items[i] != 0 ? word : pack.items[i];
    target[index] = pack;
  }
}

// The source's type is a value, which makes 12 kernels of what would be 144.
template <typename To, typename... Sources>
__global__ void ConvertKernel(const __grid_constant__ Walk walk,
                              phi::DataType from) {
  CUDA_KERNEL_LOOP_TYPE(index, walk.count, int64_t) {
    const Position at = Locate(walk, index);
    static_cast<void>((
        (from == phi::CppTypeToDataType<Sources>::Type() &&
         (At<To>(walk, at, 0) = Convert<To>(At<Sources>(walk, at, 1)), true)) ||
        ...));
  }
}

// Joins neighbours into words of up to 16 bytes, as far as the first `operands`
// are contiguous and aligned. Returns the word's size.
int64_t Widen(int64_t size, int operands, Walk* walk) {
  for (; size < kPackBytes && walk->dims[0] % 2 == 0; size *= 2) {
    for (int operand = 0; operand < operands; ++operand) {
      if (walk->strides[0][operand] != size ||
          !IsAligned(walk->data[operand], 2 * size))
        return size;
      for (int axis = 1; axis < walk->rank; ++axis) {
        if (walk->strides[axis][operand] % (2 * size) != 0) return size;
      }
    }
    walk->count /= 2;
    walk->dims[0] /= 2;
    for (int operand = 0; operand < operands; ++operand)
      walk->strides[0][operand] *= 2;
  }
  return size;
}

// The elements [begin, end) of a walk with one axis.
Walk Part(Walk walk, int64_t begin, int64_t end) {
  for (int operand = 0; operand < kOperands; ++operand)
    walk.data[operand] += begin * walk.strides[0][operand];
  walk.count = walk.dims[0] = end - begin;
  return walk;
}

void FillWalk(const phi::GPUContext& gpu, Walk walk, int64_t size,
              const char* pattern) {
  WithWord<Widest>(Widen(size, 1, &walk), [&](auto word) {
    std::memcpy(&word, pattern, sizeof(word));
    Launch(gpu, walk.count, &FillKernel<decltype(word)>, walk, word);
  });
}

}  // namespace

void BackendEngine::Assign(const View& to, const View& from) const {
  Walk walk = MakeWalk(to, from);
  if (to.dtype != from.dtype) {
    WithType<FLUID2PHI_ALL_TYPES>(from.dtype, [](auto /*known*/) {});
    return WithType<FLUID2PHI_ALL_TYPES>(to.dtype, [&](auto target) {
      Launch(gpu_, walk.count,
             &ConvertKernel<decltype(target), FLUID2PHI_ALL_TYPES>, walk,
             from.dtype);
    });
  }
  const int64_t size = phi::SizeOf(to.dtype);
  if (walk.rank == 1 && walk.strides[0][0] == size &&
      walk.strides[0][1] == size) {
    PADDLE_ENFORCE_GPU_SUCCESS(
        cudaMemcpyAsync(to.data, from.data, walk.count * size,
                        cudaMemcpyDeviceToDevice, gpu_.stream()));
    return;
  }
  WithWord<Widest>(Widen(size, 2, &walk), [&](auto word) {
    Launch(gpu_, walk.count, &CopyKernel<decltype(word)>, walk);
  });
}

void BackendEngine::Fill(const View& to, const void* element) const {
  const int64_t size = phi::SizeOf(to.dtype);
  char pattern[kPackBytes];
  for (int64_t at = 0; at < kPackBytes; at += size)
    std::memcpy(pattern + at, element, size);
  const Walk walk = MakeWalk(to);
  constexpr int64_t kWorthThreeLaunches = 1 << 20;
  if (walk.rank > 1 || walk.strides[0][0] != size ||
      walk.count < kWorthThreeLaunches)
    return FillWalk(gpu_, walk, size, pattern);

  // The ragged ends go apart, so that the rest is written in packs.
  const int64_t per_pack = kPackBytes / size;
  const auto begin =
      static_cast<int64_t>(-reinterpret_cast<uintptr_t>(to.data) % kPackBytes) /
      size;
  const int64_t end = begin + (walk.count - begin) / per_pack * per_pack;
  for (const Walk& part : {Part(walk, 0, begin), Part(walk, begin, end),
                           Part(walk, end, walk.count)})
    FillWalk(gpu_, part, size, pattern);
}

void BackendEngine::AssignWhere(const View& to, const View& from,
                                const View& mask) const {
  Walk walk = MakeWalk(to, from, mask);
  WithWord<Widest>(phi::SizeOf(to.dtype), [&](auto word) {
    using Word = decltype(word);
    constexpr int64_t kCount = kPackBytes / sizeof(Word);
    if (walk.rank == 1 && walk.strides[0][0] == sizeof(Word) &&
        walk.strides[0][1] == 0 && walk.strides[0][2] == 1 &&
        IsAligned(to.data, kPackBytes) && IsAligned(mask.data, kPackBytes)) {
      const int64_t packs = walk.count / kCount;
      Launch(gpu_, packs, &FillPacksWhereKernel<Word>, walk, packs);
      walk = Part(walk, packs * kCount, walk.count);
    }
    Launch(gpu_, walk.count, &CopyWhereKernel<Word>, walk);
  });
}

}  // namespace fluid2phi::kernels
