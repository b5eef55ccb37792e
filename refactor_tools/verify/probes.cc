#include "verify/probes.h"

#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "base/vocabulary.h"

namespace fluid2phi {

std::string IncludeOfSupport(const char* name) {
  return StrCat("include(", CMakeString(kSupportDir + name), ")\n");
}

std::string ProbesText(bool counts_port, bool with_redzones) {
  return StrCat(with_redzones ? IncludeOfSupport("redzones.cmake") : "",
                "set(count_port ", counts_port ? "ON" : "OFF", ")\n",
                IncludeOfSupport("count_lines.cmake"),
                IncludeOfSupport("probes.cmake"));
}

std::vector<std::string> PackageCountSettings() {
  return {"-DCMAKE_PROJECT_INCLUDE=" + kSupportDir + "count_lines.cmake",
          "-Dcount_port=ON", "-Dis_package=ON", "-Dport=operators"};
}

}  // namespace fluid2phi
