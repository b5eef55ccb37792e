// The conditions of the #if arms around a piece of code.
#pragma once

#include <string>

#include "port/plan/render.h"

namespace fluid2phi {

// Its text holds exactly when the compiler takes all arms around `span`, and is
// empty if there are none.
Rendering ConditionOf(const Program& program, const Span& span,
                      const Backends& backends);

// In which builds of a backend's source file a condition may hold.
enum class Builds {
  kNone,        // Only for another compiler or operating system.
  kWithDevice,  // Only where Paddle is also built for another device.
  kSome,
};
Builds BuildsWith(const std::string& condition, Backend backend);

}  // namespace fluid2phi
