#pragma once

#include <filesystem>

#include "command/options.h"
#include "command/report.h"

namespace fluid2phi {

// Checks the port in `folder` against its originals, and updates the operators
// in `report`, adding those that it lacks.
void Verify(const std::filesystem::path& folder, const Options& options,
            Report* report);

}  // namespace fluid2phi
