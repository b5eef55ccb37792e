#include <cub/block/block_reduce.cuh>

#include "fluid2phi/device.h"
#include "funcs/elements.h"
#include "gpu/backend.h"

namespace fluid2phi::kernels {
namespace {

// Adds the terms first, first + step, ... of one output.
template <typename T>
__device__ Computed<T> SumTerms(const Reduction& sum, const Position& output,
                                int64_t first, int64_t step) {
  using Wide = Computed<T>;
  const Walk& terms = sum.summed;
  const char* x = sum.kept.data[1] + output.offsets[1];
  const char* y = sum.kept.data[2] + output.offsets[2];
  Wide total = 0;

  constexpr int kCount = kPackBytes / sizeof(T);
  const bool packed = terms.rank == 1 && terms.strides[0][1] == sizeof(T) &&
                      IsAligned(x, kPackBytes) &&
                      (!sum.has_y || (terms.strides[0][2] == sizeof(T) &&
                                      IsAligned(y, kPackBytes)));
  const int64_t packs = packed ? terms.count / kCount : 0;
  for (int64_t index = first; index < packs; index += step) {
    const auto a = reinterpret_cast<const Pack<T, kCount>*>(x)[index];
    if (sum.has_y) {
      const auto b = reinterpret_cast<const Pack<T, kCount>*>(y)[index];
      for (int i = 0; i < kCount; ++i)
        total += Wide(a.items[i]) * Wide(b.items[i]);
    } else {
      for (int i = 0; i < kCount; ++i) total += Wide(a.items[i]);
    }
  }
  for (int64_t index = packs * kCount + first; index < terms.count;
       index += step) {
    const Position at = Locate(terms, index);
    const auto a =
        Convert<Wide>(*reinterpret_cast<const T*>(x + at.offsets[1]));
    total += sum.has_y
                 ? a * Wide(*reinterpret_cast<const T*>(y + at.offsets[2]))
                 : a;
  }
  return total;
}

// Only the block's first thread gets the sum.
template <typename Wide>
__device__ Wide SumOverBlock(Wide value) {
  using BlockReduce = cub::BlockReduce<Wide, kBlockSize>;
  __shared__ typename BlockReduce::TempStorage storage;
  return BlockReduce(storage).Sum(value);
}

template <typename T>
__global__ void SumByThreadKernel(const __grid_constant__ Reduction sum) {
  CUDA_KERNEL_LOOP_TYPE(index, sum.kept.count, int64_t) {
    const Position output = Locate(sum.kept, index);
    At<T>(sum.kept, output, 0) = Convert<T>(SumTerms<T>(sum, output, 0, 1));
  }
}

// Each output has `parts` blocks. If that is more than one, they leave their
// sums in `partial`.
template <typename T>
__global__ void SumByBlockKernel(const __grid_constant__ Reduction sum,
                                 int64_t parts, Computed<T>* partial) {
  const Position output = Locate(sum.kept, blockIdx.x / parts);
  const Computed<T> total = SumOverBlock(
      SumTerms<T>(sum, output, blockIdx.x % parts * kBlockSize + threadIdx.x,
                  parts * kBlockSize));
  if (threadIdx.x != 0) return;
  if (parts == 1) {
    At<T>(sum.kept, output, 0) = Convert<T>(total);
  } else {
    partial[blockIdx.x] = total;
  }
}

template <typename T>
__global__ void SumPartsKernel(const __grid_constant__ Walk kept, int64_t parts,
                               const Computed<T>* partial) {
  Computed<T> total = 0;
  for (int64_t part = threadIdx.x; part < parts; part += kBlockSize)
    total += partial[blockIdx.x * parts + part];
  total = SumOverBlock(total);
  if (threadIdx.x == 0)
    At<T>(kept, Locate(kept, blockIdx.x), 0) = Convert<T>(total);
}

template <typename T>
void SumAs(const phi::GPUContext& gpu, const Reduction& sum) {
  // About four times what the largest GPUs run at once.
  constexpr int64_t kEnoughBlocks = 4096;
  constexpr int64_t kLeastTermsPerThread = 16;
  const int64_t outputs = sum.kept.count;
  const int64_t terms = sum.summed.count;
  if (outputs == 0) return;
  const bool outputs_are_neighbours =
      sum.kept.strides[0][1] <= int64_t{sizeof(T)};
  if (terms <= 32 || outputs > INT32_MAX ||
      (outputs_are_neighbours && outputs >= 32 * kBlockSize)) {
    return Launch(gpu, outputs, &SumByThreadKernel<T>, sum);
  }
  const int64_t parts =
      std::max<int64_t>(std::min(kEnoughBlocks / outputs,
                                 terms / (kBlockSize * kLeastTermsPerThread)),
                        1);
  const auto memory =
      parts > 1
          ? Allocate(gpu.GetPlace(), outputs * parts * sizeof(Computed<T>))
          : nullptr;
  auto* partial = static_cast<Computed<T>*>(memory ? memory->ptr() : nullptr);
  Launch(gpu, outputs * parts * kBlockSize, &SumByBlockKernel<T>, sum, parts,
         partial);
  if (parts > 1)
    Launch(gpu, outputs * kBlockSize, &SumPartsKernel<T>, sum.kept, parts,
           partial);
}

}  // namespace

void BackendEngine::Sum(const Reduction& reduction) const {
  WithType<FLUID2PHI_NUMBER_TYPES>(reduction.dtype, [&](auto zero) {
    SumAs<decltype(zero)>(gpu_, reduction);
  });
}

}  // namespace fluid2phi::kernels
