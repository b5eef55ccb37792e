// The CMake project that builds a port beside its originals.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "verify/manifest.h"

namespace fluid2phi {

struct BuildKind {
  Backend backend = Backend::kCpu;
  // Both sides call the checker at each branch, and the originals count their
  // lines.
  bool with_probes = false;
  // Else the originals alone are built.
  bool with_port = true;
  // With probes: the port counts its lines too.
  bool counts_port = false;
  // With probes: an access next to an array ends the case.
  bool with_redzones = false;
  // CUDA sources are compiled for the emulated GPU.
  bool is_emulated = false;
};

// CMake code that makes the library of the port in `folder`, which it reaches
// as `path`, and sets the variable `port` to that target.
std::string PortTargetText(const fs::path& folder, const std::string& path,
                           const Manifest& manifest);

// Writes it into `work`. The port's library is libport.so; returns the name of
// the library that holds each operator's original. The port is built without
// the sources in `left_out`, which are relative to its folder.
std::map<const ManifestOperator*, std::string> WriteDualProject(
    const fs::path& folder, const fs::path& work, const Manifest& manifest,
    BuildKind kind, const std::vector<std::string>& left_out);

}  // namespace fluid2phi
