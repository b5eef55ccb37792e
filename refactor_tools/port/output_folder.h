// The folder that a port is written to. Nothing in it is replaced unless an
// earlier port wrote it and nobody has changed it since.
#pragma once

#include <string>

#include "port/emit/sources.h"
#include "verify/manifest.h"

namespace fluid2phi {

// Throws CannotRun if writing there could lose something. The report may lie in
// it.
void CheckOutputFolder(const fs::path& folder,
                       const std::vector<std::string>& reports);

// Writes `files` and the manifest, and removes what only the earlier port had.
// Wherever it is killed, it can be run again.
void WritePort(const fs::path& folder, const Files& files, Manifest manifest);

}  // namespace fluid2phi
