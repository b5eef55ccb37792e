#pragma once

#include <type_traits>

#include "funcs/engine.h"
#include "gpu/launch.h"

#define FLUID2PHI_BACKEND GPU

namespace fluid2phi::kernels {

template <typename Function>
inline constexpr bool kIsUnary =
    std::is_invocable_v<Function, typename Function::In>;

template <typename Function>
__device__ void MapOne(const Function& function, const Walk& walk,
                       int64_t index) {
  using In = typename Function::In;
  const Position at = Locate(walk, index);
  if constexpr (kIsUnary<Function>) {
    At<typename Function::Out>(walk, at, 0) = function(At<In>(walk, at, 1));
  } else {
    At<typename Function::Out>(walk, at, 0) =
        function(At<In>(walk, at, 1), At<In>(walk, at, 2));
  }
}

// The first `packs` items are whole aligned packs, and the rest single
// elements.
template <typename Function>
__global__ void MapKernel(const Function function,
                          const __grid_constant__ Walk walk, int64_t packs) {
  constexpr int kCount = kPackBytes / sizeof(typename Function::In);
  using InPack = Pack<typename Function::In, kCount>;
  using OutPack = Pack<typename Function::Out, kCount>;
  CUDA_KERNEL_LOOP_TYPE(item, walk.count - packs * (kCount - 1), int64_t) {
    if (item >= packs) {
      MapOne(function, walk, item + packs * (kCount - 1));
      continue;
    }
    const InPack x = reinterpret_cast<const InPack*>(walk.data[1])[item];
    OutPack out;
    if constexpr (kIsUnary<Function>) {
      for (int i = 0; i < kCount; ++i) out.items[i] = function(x.items[i]);
    } else {
      const InPack y = reinterpret_cast<const InPack*>(walk.data[2])[item];
      for (int i = 0; i < kCount; ++i)
        out.items[i] = function(x.items[i], y.items[i]);
    }
    reinterpret_cast<OutPack*>(walk.data[0])[item] = out;
  }
}

// Both backends are loaded together, so their classes must differ in name.
inline namespace gpu {

class BackendEngine final : public Engine {
 public:
  explicit BackendEngine(const phi::GPUContext& context)
      : Engine(context), gpu_(context) {}

  void Assign(const View& to, const View& from) const final;
  void Fill(const View& to, const void* element) const final;
  void AssignWhere(const View& to, const View& from,
                   const View& mask) const final;
  bool TakesUnread(const Picks& picks) const final;
  void MovePicks(Move move, const Picks& picks, const View& result) const final;
  void Sum(const Reduction& reduction) const final;
  void Multiply(const Gemm& gemm) const final;

  template <typename Function, typename... Views>
  void Map(const Function& function, const View& out,
           const Views&... inputs) const {
    using In = typename Function::In;
    constexpr int kCount = kPackBytes / sizeof(In);
    CheckHolds<typename Function::Out>(out);
    (CheckHolds<In>(inputs), ...);
    const Walk walk = MakeMapWalk(out, inputs...);
    bool packed = walk.rank == 1 && IsAligned(walk.data[0], kPackBytes);
    for (size_t operand = 1; operand <= sizeof...(inputs); ++operand) {
      packed = packed && walk.strides[0][operand] == sizeof(In) &&
               IsAligned(walk.data[operand], kPackBytes);
    }
    const int64_t packs = packed ? walk.count / kCount : 0;
    Launch(gpu_, walk.count - packs * (kCount - 1), &MapKernel<Function>,
           function, walk, packs);
  }

 private:
  const phi::GPUContext& gpu_;
};

}  // namespace gpu
}  // namespace fluid2phi::kernels
