// The folder of `verify --export`: stored cases, and a CMake project that runs
// them as a GoogleTest suite.
#pragma once

#include <string>

#include "verify/manifest.h"

namespace fluid2phi {

fs::path ExportedCasesFile(const fs::path& suite, const std::string& op,
                           Backend backend);

// An existing CMakeLists.txt is the user's, and stays.
void WriteSuiteProject(const fs::path& suite, const fs::path& port,
                       const Manifest& manifest);

}  // namespace fluid2phi
