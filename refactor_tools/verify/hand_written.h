// Ports that a person wrote: of operators that the porter refused, or in a
// folder that it never made.
#pragma once

#include "verify/manifest.h"
#include "verify/registrations.h"

namespace fluid2phi {

// Moves those of the refused operators that the folder registers to the ported.
void AdoptHandWritten(const Registrations& registrations, Manifest* manifest,
                      Report* report);

}  // namespace fluid2phi
