#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "frontend/compile_database.h"
#include "frontend/compile_flags.h"
#include "llvm/ADT/STLExtras.h"
#include "port/emit/project_files.h"

namespace fluid2phi {

std::string CudaLibrariesOf(const Files& files) {
  std::string libraries;
  for (const auto& [include, target] :
       {std::pair("#include <cublas", " CUDA::cublas"),
        {"#include <cusolver", " CUDA::cusolver"}}) {
    if (llvm::any_of(files, [text = include](const auto& file) {
          return absl::StrContains(file.second, text);
        }))
      libraries += target;
  }
  return libraries;
}

void AddFlagsFile(Sources* sources) {
  std::string text;
  bool uses_openmp = false;
  for (const auto& [path, unit] : sources->units) {
    Flags flags = PortFlagsOf(unit->flags);
    // A precompiled header cannot serve these.
    const bool is_special =
        !unit->leading_macros.empty() || !llvm::all_of(flags, IsMacroFlag);
    llvm::append_range(flags, unit->leading_macros);
    if (flags.empty()) continue;
    uses_openmp |= llvm::is_contained(flags, "-fopenmp");
    const std::string start = absl::StrCat(
        "set_property(SOURCE \"${CMAKE_CURRENT_LIST_DIR}/", path, "\"\n  ");
    const bool is_host = absl::EndsWith(path, ".cc");
    absl::StrAppend(
        &text, start, "PROPERTY COMPILE_OPTIONS",
        CompileOptionsOf(flags, is_host ? Backend::kCpu : Backend::kGpu),
        is_special && is_host ? " ${unprecompiled_options})\n" : ")\n");
    if (is_special && is_host)
      absl::StrAppend(&text, start, "PROPERTY SKIP_PRECOMPILE_HEADERS ON)\n");
  }
  if (text.empty()) return;
  sources->files[kFlagsFile] = absl::StrCat(
      "# Each source file has the flags of the original that it came from.\n",
      text, uses_openmp ? "add_link_options(-fopenmp)\n" : "");
}

void AddCMakeLists(const std::string& name, std::vector<std::string> defines,
                   const std::vector<std::string>& libraries, Files* files) {
  constexpr char kOpenBlas[] = "PADDLE_USE_OPENBLAS";
  std::string host_sources;
  std::string cuda_sources;
  bool calls_blas = false;
  for (const auto& [path, text] : *files) {
    if (absl::EndsWith(path, ".cc"))
      absl::StrAppend(&host_sources, "\n  ", path);
    if (absl::EndsWith(path, ".cu"))
      absl::StrAppend(&cuda_sources, "\n    ", path);
    calls_blas |= absl::StrContains(text, "#include <cblas.h>");
    if (absl::StrContains(text, kOpenBlas) &&
        !llvm::is_contained(defines, kOpenBlas))
      defines.emplace_back(kOpenBlas);
  }
  std::string text = absl::Substitute(
      R"(cmake_minimum_required(VERSION 3.25)
project($0 LANGUAGES CXX)

if(NOT TARGET fluid2phi::phi)
  find_package(fluid2phi REQUIRED HINTS $1)
endif()
$5
add_library($0 SHARED$2)
target_include_directories($0 PUBLIC .)
target_link_libraries($0 PUBLIC fluid2phi::phi$3$4)
# Hidden, so that no symbol of the port is ever taken for one of the original.
set_target_properties($0 PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  CUDA_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
# Loading the library registers its kernels, so linkers must not drop it.
target_link_options($0 INTERFACE "LINKER:--no-as-needed")
)",
      name, CMakeString(PackageDir()), host_sources,
      calls_blas ? " openblas" : "", CMakeArguments(libraries),
      files->count(kFlagsFile) > 0
          ? absl::StrCat("\ninclude(", kFlagsFile, ")\n")
          : "");
  if (!defines.empty())
    absl::StrAppend(&text, "target_compile_definitions(", name, " PRIVATE",
                    CMakeArguments(defines), ")\n");
  if (!cuda_sources.empty()) {
    absl::SubstituteAndAppend(&text, R"(
option(FLUID2PHI_WITH_GPU "Build the CUDA kernels" OFF)
if(FLUID2PHI_WITH_GPU)
  enable_language(CUDA)
  target_sources($0 PRIVATE$1)
  target_link_libraries($0 PUBLIC fluid2phi::cuda$2)
  set_target_properties($0 PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
endif()
)",
                              name, cuda_sources, CudaLibrariesOf(*files));
  }
  (*files)["CMakeLists.txt"] = text;
}

}  // namespace fluid2phi
