#pragma once

#include "funcs/engine.h"
#include "paddle/phi/backends/cpu/cpu_context.h"

namespace fluid2phi::kernels {

class CpuEngine : public Engine {
 public:
  explicit CpuEngine(const phi::CPUContext& context) : Engine(context) {}

  void Assign(const View& to, const View& from) const final;
  void Fill(const View& to, const void* element) const final;
  void AssignWhere(const View& to, const View& from,
                   const View& mask) const final;
  void MovePicks(Move move, const Picks& picks, const View& result) const final;
  void Sum(const Reduction& reduction) const final;
  void Multiply(const Gemm& gemm) const final;
};

}  // namespace fluid2phi::kernels
