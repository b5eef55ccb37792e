#pragma once

#include <type_traits>

namespace fluid2phi::internal {

// Views a phi value as the fluid class that derives from it. Those classes add
// functions only, which lets a fluid tensor return references into phi's
// fields.
template <typename Legacy, typename Phi>
const Legacy& LegacyView(const Phi& value) {
  static_assert(sizeof(Legacy) == sizeof(Phi) &&
                !std::is_polymorphic_v<Legacy>);
  return static_cast<const Legacy&>(value);
}

}  // namespace fluid2phi::internal
