#include "verify/case_export.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "verify/dual_project.h"

namespace fluid2phi {

std::filesystem::path ExportedCasesFile(const std::filesystem::path& suite,
                                        const std::string& op,
                                        Backend backend) {
  return suite / "cases" /
         absl::StrCat(PortablePath(op), ".", NameOf(backend), ".json");
}

void WriteSuiteProject(const std::filesystem::path& suite,
                       const std::filesystem::path& port,
                       const Manifest& manifest) {
  constexpr char kText[] =
      R"(# Checks the port against the stored results of its originals.
cmake_minimum_required(VERSION 3.25)
project(port_cases LANGUAGES CXX)
find_package(fluid2phi REQUIRED HINTS $0)
enable_testing()

# The results were stored under these flags. Others may need a TOLERANCE.
add_compile_definitions(EIGEN_NO_DEBUG)
add_compile_options("$$<$$<COMPILE_LANGUAGE:CXX>:-O1;-ffp-contract=off>" "$$<$$<COMPILE_LANGUAGE:CUDA>:--fmad=false>")
$1
fluid2phi_add_case_tests(port_cases PORT $${port} CASES cases)
)";
  if (std::filesystem::exists(suite / "CMakeLists.txt")) return;
  const std::string relative = std::filesystem::relative(port, suite).string();
  WriteFile(suite / "CMakeLists.txt",
            absl::Substitute(kText, CMakeString(PackageDir()),
                             PortTargetText(port, relative, manifest)));
}

}  // namespace fluid2phi
