#pragma once
#include "paddle/phi/common/place.h"

namespace paddle {
namespace platform {
using Place = phi::Place;
using CPUPlace = phi::CPUPlace;
inline bool is_gpu_place(const Place& p) { return p.GetType() == phi::AllocationType::GPU; }
inline bool is_cpu_place(const Place& p) {
  return p.GetType() == phi::AllocationType::CPU || p.GetType() == phi::AllocationType::CUSTOM;
}
}  // namespace platform
}  // namespace paddle
