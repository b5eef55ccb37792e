#pragma once

#include "paddle/phi/backends/cpu/cpu_info.h"

namespace paddle::platform {
using ::phi::backends::cpu::avx;
using ::phi::backends::cpu::avx2;
using ::phi::backends::cpu::avx512_bf16;
using ::phi::backends::cpu::avx512_core;
using ::phi::backends::cpu::avx512_core_vnni;
using ::phi::backends::cpu::avx512_mic;
using ::phi::backends::cpu::avx512_mic_4ops;
using ::phi::backends::cpu::avx512f;
using ::phi::backends::cpu::cpu_isa_t;
using ::phi::backends::cpu::isa_any;
using ::phi::backends::cpu::MayIUse;
using ::phi::backends::cpu::sse42;
}  // namespace paddle::platform
