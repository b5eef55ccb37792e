#include "base/runtime_paths.h"

#include "base/files.h"
#include "base/machine.h"
#include "base/processes.h"
#include "build_settings.h"

namespace fluid2phi {
namespace {

constexpr char kInstalledData[] = "share/fluid2phi";

// Empty in the build folder.
const fs::path& Prefix() {
  static const fs::path prefix = [] {
    std::error_code error;
    const fs::path above = OwnExecutable().parent_path().parent_path();
    return fs::exists(above / kInstalledData, error) ? above : fs::path();
  }();
  return prefix;
}

// A package may be installed on another machine than the one that built it. If
// none exists, this gives the second, which is where the build found it.
// If none does, errors name the place that the build used.
std::string FirstThatExists(const std::string& bundled,
                            const std::string& built,
                            std::vector<std::string> usual) {
  usual.insert(usual.begin(), {bundled, built});
  std::error_code error;
  for (const std::string& path : usual) {
    if (fs::exists(path, error)) return path;
  }
  return built;
}

// What a self-contained build has copied.
std::string Bundled(const char* name) {
  return LibraryDir() + "/fluid2phi/" + name;
}

}  // namespace

const char* Version() { return built::kVersion; }

std::string DataPath(const char* relative) {
  return (Prefix().empty() ? fs::path(built::kSourceDir)
                           : Prefix() / kInstalledData) /
         relative;
}

std::string PackageDir() {
  return Prefix().empty() ? fs::path(built::kBinaryDir)
                          : Prefix() / "lib/cmake/fluid2phi";
}

std::string LibraryDir() {
  return (Prefix().empty() ? fs::path(built::kBinaryDir) : Prefix()) / "lib";
}

std::string PortableBoostDir() { return Bundled("boost"); }

std::string BundledIncludeDir() { return Bundled("include"); }

std::string EigenIncludeDir() {
  return FirstThatExists(Bundled("eigen"), built::kEigenIncludeDir,
                         {"/usr/include/eigen3", "/usr/local/include/eigen3"});
}

std::string ClangResourceDir() {
  return FirstThatExists(
      Bundled("clang"), built::kClangResourceDir,
      {"/usr/lib/llvm-19/lib/clang/19", "/usr/lib/clang/19"});
}

bool WasBuiltWithCuda() { return built::kCudaCompiler[0] != '\0'; }

std::string CudaCompiler() {
  if (!WasBuiltWithCuda()) return "";
  for (const std::string& name :
       {Environment("CUDACXX"), std::string(built::kCudaCompiler),
        std::string("nvcc")}) {
    if (std::string found = FindProgram(name); !found.empty()) return found;
  }
  return "";
}

std::string FillIn(const std::string& name,
                   const std::map<std::string, std::string>& placeholders) {
  return StrReplaceAll(ReadFile(kSupportDir + name), placeholders);
}

}  // namespace fluid2phi
