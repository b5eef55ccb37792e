// A ported function is written behind all the helpers that it needs, and
// outside its class.
#pragma once

#include "port/plan/program.h"

namespace fluid2phi {

// The top-level declaration that holds `span`. Null if none does.
const Chunk* ChunkAround(const UnitFacts& unit, const Span& span);

// False if a later macro or overload, or a directive around the body, would
// make it mean something else there. Its class must then be carried whole.
bool MeansTheSameElsewhere(const Program& program, const UnitFacts& unit,
                           const Span& body);

}  // namespace fluid2phi
