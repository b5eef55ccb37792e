// Builds a port and its originals as two libraries, with the same compiler
// flags.
#pragma once

#include <filesystem>
#include <string>

#include "command/manifest.h"

namespace fluid2phi {

struct DualBuild {
  std::filesystem::path work_folder;
  std::filesystem::path original_library;
  std::filesystem::path port_library;
  // The compiler's first error. Empty if the build succeeded.
  std::string error;
  std::filesystem::path log;
};

// Builds only what has changed since the last time.
DualBuild BuildBoth(const std::filesystem::path& folder,
                    const Manifest& manifest, Backend backend, unsigned jobs);

}  // namespace fluid2phi
