#pragma once

namespace phi::backends::cpu {

enum cpu_isa_t {
  isa_any,
  sse42,
  avx,
  avx2,
  avx512f,
  avx512_core,
  avx512_core_vnni,
  avx512_mic,
  avx512_mic_4ops,
  avx512_bf16
};

// Operators are built for the baseline processor, so they take their plain
// paths.
inline bool MayIUse(cpu_isa_t instruction_set) {
  return instruction_set == isa_any;
}

}  // namespace phi::backends::cpu

#define ALIGN32_BEG
#define ALIGN32_END __attribute__((aligned(32)))
