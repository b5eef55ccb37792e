// Ports that a person wrote: of operators that the porter refused, or in a
// folder that it never made.
#pragma once

#include <filesystem>

#include "command/manifest.h"
#include "command/options.h"
#include "verify/registrations.h"

namespace fluid2phi {

// For `verify --original`: all operators of those sources, as refused ones.
Manifest ManifestOfOriginals(const std::filesystem::path& folder,
                             const Options& options, Report* report);

// Moves those of the refused operators that the folder registers to the ported.
void AdoptHandWritten(const Registrations& registrations, Manifest* manifest,
                      Report* report);

}  // namespace fluid2phi
