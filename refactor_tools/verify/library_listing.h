#pragma once

#include "verify/manifest.h"

namespace fluid2phi {

// Builds a port and its originals, and prints as JSON where the libraries are.
// Returns the exit status.
int BuildAndList(const fs::path& folder, Manifest manifest, Backend backend,
                 unsigned jobs);

}  // namespace fluid2phi
