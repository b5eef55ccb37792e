// The CMake project that builds a port beside its originals.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "command/manifest.h"

namespace fluid2phi {

// Writes it into `work`. The port's library is libport.so; returns the name of
// the library that holds each operator's original.
std::map<const ManifestOperator*, std::string> WriteDualProject(
    const std::filesystem::path& folder, const std::filesystem::path& work,
    const Manifest& manifest, Backend backend);

}  // namespace fluid2phi
