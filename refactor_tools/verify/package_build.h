// Builds a port with --target paddle against the wheel, as pip would.
#pragma once

#include "base/machine.h"
#include "verify/dual_build.h"

namespace fluid2phi {

// Sets build->port to the package's library, which then lies in an importable
// folder. An operator whose sources fail gets that error in build->originals,
// and the package is built without it. For the CPU, it emulates the operators
// that only have a CUDA kernel. It also holds `kept`, which an earlier step
// has built.
void BuildPackage(const fs::path& folder, const Manifest& manifest,
                  const PaddleInstall& paddle, Backend backend, unsigned jobs,
                  const std::vector<const ManifestOperator*>& kept,
                  DualBuild* build);

// For the CPU, and without the originals that a check needs. It has the first
// error, if a part that runs on the CPU itself does not build.
Library BuildWholePackage(const fs::path& folder, const Manifest& manifest,
                          const PaddleInstall& paddle, unsigned jobs);

}  // namespace fluid2phi
