#pragma once

#include <cstdint>
#include <iosfwd>

#include "paddle/phi/common/place.h"

namespace phi {

enum class Backend : uint8_t {
  UNDEFINED = 0,
  CPU = 1,
  GPU = 3,
  // On an argument: it stays on whichever device it is.
  ALL_BACKEND = UNDEFINED,
};

Backend TransToPhiBackend(const Place& place);
std::ostream& operator<<(std::ostream& out, Backend backend);

}  // namespace phi
