#include "verify/case_export.h"

#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "verify/dual_project.h"

namespace fluid2phi {

fs::path ExportedCasesFile(const fs::path& suite, const std::string& op,
                           Backend backend) {
  return suite / "cases" /
         StrCat(PortablePath(op), ".", NameOf(backend), ".json");
}

void WriteSuiteProject(const fs::path& suite, const fs::path& port,
                       const Manifest& manifest) {
  if (fs::exists(suite / "CMakeLists.txt")) return;
  const std::string relative = fs::relative(port, suite).string();
  WriteFile(suite / "CMakeLists.txt",
            FillIn("case_suite.cmake.in",
                   {{"@PACKAGE_DIR@", CMakeString(PackageDir())},
                    {"@PORT@", PortTargetText(port, relative, manifest)}}));
}

}  // namespace fluid2phi
