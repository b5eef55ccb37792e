// What a file is, and what it is compiled for.
#pragma once

#include <filesystem>
#include "base/records.h"

namespace fluid2phi {

enum class Backend { kCpu, kGpu };
FLUID2PHI_NAMES(Backend, "cpu", "gpu")

// The file that tells a port's folder from a folder of sources.
inline constexpr char kManifestName[] = "fluid2phi.json";
// The subfolder of a port that pip builds, with --target paddle.
inline constexpr char kPackageFolder[] = "package";

bool IsSource(const std::filesystem::path& file);
bool IsHeader(const std::filesystem::path& file);
bool IsCuda(llvm::StringRef file);

}  // namespace fluid2phi
