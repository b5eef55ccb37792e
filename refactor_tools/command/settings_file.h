// .fluid2phi.yaml: the options that a tree always needs.
#pragma once

#include "command/options.h"

namespace fluid2phi {

inline constexpr char kSettingsName[] = ".fluid2phi.yaml";

// Reads the nearest one in or above the first path. Lists on the command line
// add to it, and --devices replaces it. Throws CannotRun.
void ApplySettingsFile(Options* options);

}  // namespace fluid2phi
