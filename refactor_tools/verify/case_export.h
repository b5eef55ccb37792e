// The folder of `verify --export`: stored cases, and a CMake project that runs
// them as a GoogleTest suite.
#pragma once

#include <filesystem>
#include <string>

#include "verify/manifest.h"

namespace fluid2phi {

std::filesystem::path ExportedCasesFile(const std::filesystem::path& suite,
                                        const std::string& op, Backend backend);

// An existing CMakeLists.txt is the user's, and stays.
void WriteSuiteProject(const std::filesystem::path& suite,
                       const std::filesystem::path& port,
                       const Manifest& manifest);

}  // namespace fluid2phi
