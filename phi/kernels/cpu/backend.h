#pragma once

#include <type_traits>

#include "cpu/cpu_engine.h"
#include "cpu/for_each_row.h"
#include "funcs/vectorized.h"

#define FLUID2PHI_BACKEND CPU

namespace fluid2phi::kernels {

// Compilers vectorise bytes, but not bool.
template <typename T>
using Stored = std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>;

// Operands 1 and 2 are contiguous if their step is 1, and one element if it is
// 0.
template <int kStepX, int kStepY, typename Function>
inline __attribute__((always_inline)) void MapContiguous(
    const Function function, const Row& row) {
  using In = Stored<typename Function::In>;
  auto* out = &row.At<Stored<typename Function::Out>>(0, 0);
  const In* x = &row.At<In>(1, 0);
  const int64_t count = row.count;
  if constexpr (std::is_invocable_v<Function, In>) {
    for (int64_t i = 0; i < count; ++i) out[i] = function(x[i]);
  } else {
    const In* y = &row.At<In>(2, 0);
    const In first_x = *x;
    const In first_y = *y;
    for (int64_t i = 0; i < count; ++i)
      out[i] = function(kStepX ? x[i] : first_x, kStepY ? y[i] : first_y);
  }
}

// The output is contiguous, and each input is contiguous or repeats one
// element: all that broadcasting whole tensors gives.
template <typename Function>
inline __attribute__((always_inline)) void MapAnyRow(const Function& function,
                                                     const Row& row) {
  if (std::is_invocable_v<Function, typename Function::In> ||
      (row.strides[1] != 0 && row.strides[2] != 0)) {
    MapContiguous<1, 1>(function, row);
  } else if (row.strides[1] != 0) {
    MapContiguous<1, 0>(function, row);
  } else {
    MapContiguous<0, 1>(function, row);
  }
}

template <typename Function>
__attribute__((noinline)) void MapRow(const Function& function,
                                      const Row& row) {
  MapAnyRow(function, row);
}

template <typename Function>
FLUID2PHI_VECTORIZED void MapRowWidely(const Function& function,
                                       const Row& row) {
  MapAnyRow(function, row);
}

// Both backends are loaded together, so their classes must differ in name.
inline namespace cpu {

class BackendEngine final : public CpuEngine {
 public:
  using CpuEngine::CpuEngine;

  template <typename Function, typename... Views>
  void Map(const Function& function, const View& out,
           const Views&... inputs) const {
    using In = typename Function::In;
    using Out = typename Function::Out;
    CheckHolds<Out>(out);
    (CheckHolds<In>(inputs), ...);
    const Walk walk = MakeMapWalk(out, inputs...);
    ForEachRow(walk, sizeof(Out) + sizeof...(inputs) * sizeof(In),
               [function](const Row& row) {
                 // Narrowing to bool is what gains from wide registers; the
                 // rest waits for memory.
                 if constexpr (std::is_same_v<Out, bool> &&
                               ::fluid2phi::internal::kIsPlainNumber<In>) {
                   MapRowWidely(function, row);
                 } else {
                   MapRow(function, row);
                 }
               });
  }
};

}  // namespace cpu
}  // namespace fluid2phi::kernels
