// Makes memory that a kernel never wrote, or does not own, recognisable.
#pragma once

#include <cstdint>

#include "paddle/phi/common/place.h"

namespace fluid2phi::checker {

// Runs of the original under the two are compared to find unwritten bytes.
inline constexpr uint8_t kFirstPoison = 0xcd;
inline constexpr uint8_t kSecondPoison = 0x5a;

// From now on a tensor on the CPU ends at an unreadable page, and each fresh
// allocation on the CPU or on `place` is filled with the poison.
void InstallPoisonedMemory(const phi::Place& place);
void SetPoison(uint8_t poison);

}  // namespace fluid2phi::checker
