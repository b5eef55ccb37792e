// Builds a port with --target paddle against the wheel, as pip would.
#pragma once

#include "base/machine.h"
#include "verify/dual_build.h"

namespace fluid2phi {

// Sets build->port to the package's library, which then lies in an importable
// folder. An operator whose sources fail gets that error in build->originals,
// and the package is built without it.
void BuildPackage(const fs::path& folder, const Manifest& manifest,
                  const PaddleInstall& paddle, Backend backend, unsigned jobs,
                  DualBuild* build);

}  // namespace fluid2phi
