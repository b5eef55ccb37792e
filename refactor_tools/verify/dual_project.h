// The CMake project that builds a port beside its originals.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "command/manifest.h"

namespace fluid2phi {

struct BuildKind {
  Backend backend = Backend::kCpu;
  // Both sides count their lines, and call the checker at each branch.
  bool with_probes = false;
};

// CMake code that makes the library of the port in `folder`, which it reaches
// as `path`, and sets the variable `port` to that target.
std::string PortTargetText(const std::filesystem::path& folder,
                           const std::string& path, const Manifest& manifest);

// Writes it into `work`. The port's library is libport.so; returns the name of
// the library that holds each operator's original.
std::map<const ManifestOperator*, std::string> WriteDualProject(
    const std::filesystem::path& folder, const std::filesystem::path& work,
    const Manifest& manifest, BuildKind kind);

}  // namespace fluid2phi
