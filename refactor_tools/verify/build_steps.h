// Running CMake and Ninja in a work folder, and reading what they say.
#pragma once

#include <string>
#include <vector>

#include "verify/manifest.h"

namespace fluid2phi {

// In the port's folder, unless CMake or Ninja cannot work under such a path.
fs::path WorkFolder(const fs::path& folder);
// Empties `work` unless it was made with these settings, and Ninja can tell
// what has changed since.
void DiscardIfStale(const fs::path& work, const std::string& settings);

// These two use work/build.
std::vector<std::string> CMakeCommand(const fs::path& source,
                                      const fs::path& work);
std::vector<std::string> NinjaCommand(const fs::path& work, unsigned jobs,
                                      const std::vector<std::string>& targets);
// More arguments for CMake, to build CUDA for this machine.
std::vector<std::string> CudaSettings();

bool BuildWithProgress(const std::vector<std::string>& ninja,
                       const fs::path& log);
// The output of each step that failed in Ninja's log.
std::vector<std::string> FailedSteps(const fs::path& log);
std::string FirstError(const std::string& text);

// What the port compiles for the operator. Empty if the manifest does not say.
std::vector<std::string> PortSourcesOf(const ManifestOperator& op);
// After a hand edit, one operator may call into another's files.
bool IsAsWritten(const fs::path& folder, const Manifest& manifest);
// Whether a C++ file of the port was changed or added since it was written.
bool HasHandEdits(const fs::path& folder, const Manifest& manifest);

}  // namespace fluid2phi
