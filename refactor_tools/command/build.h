#pragma once

#include "command/options.h"

namespace fluid2phi {

// Builds a port and its originals, and prints as JSON where the libraries are.
// Returns the exit status.
int Build(const Options& options);

}  // namespace fluid2phi
