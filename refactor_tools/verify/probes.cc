#include "verify/probes.h"

#include "absl/strings/str_cat.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"

namespace fluid2phi {
namespace {

constexpr char kBranchProbes[] = R"(
set(probes -fsanitize-coverage=trace-pc -fsanitize-coverage=trace-cmp)
# What an original finds outside an array, or in a variable it never set, differs from build to build.
add_compile_definitions(_GLIBCXX_ASSERTIONS)
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern fills_variables)
if(fills_variables)
  list(APPEND probes -ftrivial-auto-var-init=pattern)
endif()
list(APPEND probes -fsanitize=bounds)
foreach(flag IN LISTS probes)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>${flag}")
endforeach()
)";

std::string IncludeOfSupport(const char* name) {
  return absl::StrCat("include(", CMakeString(kSupportDir + name), ")\n");
}

}  // namespace

std::string ProbesText(bool counts_port, bool with_redzones) {
  return absl::StrCat(with_redzones ? IncludeOfSupport("redzones.cmake") : "",
                      "set(count_port ", counts_port ? "ON" : "OFF", ")\n",
                      IncludeOfSupport("count_lines.cmake"), kBranchProbes);
}

std::vector<std::string> PackageCountSettings() {
  return {"-DCMAKE_PROJECT_INCLUDE=" + kSupportDir + "count_lines.cmake",
          "-Dcount_port=ON", "-Dport=operators"};
}

}  // namespace fluid2phi
