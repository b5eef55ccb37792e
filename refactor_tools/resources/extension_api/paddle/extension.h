// What `rewrite` reads in place of Paddle 3's header: Paddle's own API, without
// the Python bindings, and with a PlaceType that mixes with places as that of
// Paddle 2.1 did.
#pragma once

#define PlaceType DeprecatedPlaceType
#include "paddle/phi/api/all.h"
#undef PlaceType

namespace paddle {

struct PlaceType : phi::Place {
  PlaceType() = default;
  PlaceType(const phi::Place& place);
  static const PlaceType kUNK, kCPU, kGPU;
};

}  // namespace paddle
