// What a file is, and what it is compiled for.
#pragma once

#include <functional>
#include "base/records.h"

namespace fluid2phi {

enum class Backend { kCpu, kGpu };
FLUID2PHI_NAMES(Backend, "cpu", "gpu")

// The file that tells a port's folder from a folder of sources.
inline constexpr char kManifestName[] = "fluid2phi.json";
// The subfolder of a port that pip builds, with --target paddle.
inline constexpr char kPackageFolder[] = "package";

bool IsSource(const fs::path& file);
bool IsHeader(const fs::path& file);
bool IsCuda(StringRef file);
// By its name and the folders of that relative path.
bool IsTest(const fs::path& relative);
// Leaves out hidden files, build folders, virtual environments and ports.
void ForEachFile(const fs::path& folder,
                 const std::function<void(const fs::path&)>& visit);

}  // namespace fluid2phi
