#pragma once

namespace phi {
enum class AllocationType { CPU, GPU, CUSTOM };
struct Place {
  AllocationType GetType() const { return type; }
  AllocationType type = AllocationType::CPU;
};
struct CPUPlace : Place {};
}  // namespace phi
