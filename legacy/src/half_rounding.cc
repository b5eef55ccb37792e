#include "fluid2phi/half_rounding.h"

#include <cmath>

#include "fluid2phi/internal/fluid_half_formats.h"

namespace fluid2phi {
namespace {

thread_local int rounding_scopes = 0;

uint16_t ChooseRounding(uint16_t cut_off, uint16_t nearest) {
  if (rounding_scopes == 0 && !half_rounding.as_phi) return cut_off;
  if (cut_off != nearest)
    half_rounding.differed.store(true, std::memory_order_relaxed);
  return nearest;
}

}  // namespace

HalfRounding half_rounding;

HalvesRoundedAsPhi::HalvesRoundedAsPhi() { ++rounding_scopes; }
HalvesRoundedAsPhi::~HalvesRoundedAsPhi() { --rounding_scopes; }

uint16_t internal::EncodeFluidHalf(float value) {
  constexpr float kLargest = 65504;
  const uint16_t nearest = HalfFormat::Encode(value);
  uint16_t cut_off = nearest;
  if (std::fabs(value) > kLargest) {
    cut_off = (nearest & 0x8000U) | HalfFormat::kInfinity;
  } else if (std::fabs(HalfFormat::Decode(nearest)) > std::fabs(value)) {
    --cut_off;
  }
  return ChooseRounding(cut_off, nearest);
}

uint16_t internal::EncodeFluidBrain(float value) {
  return ChooseRounding(BitCast<uint32_t>(value) >> 16,
                        BrainFormat::Encode(value));
}

}  // namespace fluid2phi
