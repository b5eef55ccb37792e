#include "absl/strings/match.h"
#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "frontend/compile_database.h"
#include "frontend/compile_flags.h"
#include "port/emit/project_files.h"

namespace fluid2phi {

void CopyFolder(const fs::path& from, const fs::path& to, Files* files) {
  if (!fs::is_directory(from))
    throw CannotRun(from.string() + " is missing; try `fluid2phi doctor`");
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(from)) {
    if (entry.is_regular_file() && entry.path().extension() != ".pyc")
      (*files)[to / entry.path().lexically_relative(from)] =
          ReadFile(entry.path());
  }
}

bool AnyFileHas(const Files& files, const char* text) {
  return llvm::any_of(files, [text](const auto& file) {
    return absl::StrContains(file.second, text);
  });
}

std::string HostLibrariesOf(const Files& files) {
  return AnyFileHas(files, "#include <xxhash.h>") ? " xxhash" : "";
}

std::string CudaLibrariesOf(const Files& files) {
  std::string libraries;
  // CMake has no target for cuDNN. Only cuRAND's generators need its library.
  for (const auto& [text, library] :
       {std::pair("#include <cublas", " CUDA::cublas"),
        {"#include <cusolver", " CUDA::cusolver"},
        {"#include <cusparse", " CUDA::cusparse"},
        {"#include <cufft", " CUDA::cufft"},
        {"curandCreateGenerator", " CUDA::curand"},
        {"cudnnCreate", " cudnn"}}) {
    if (AnyFileHas(files, text)) libraries += library;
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
    const std::string start = StrCat(
        "set_property(SOURCE \"${CMAKE_CURRENT_LIST_DIR}/", path, "\"\n  ");
    const bool is_host = absl::EndsWith(path, ".cc");
    StrAppend(&text, start, "PROPERTY COMPILE_OPTIONS",
              CompileOptionsOf(flags, is_host ? Backend::kCpu : Backend::kGpu),
              is_special && is_host ? " ${unprecompiled_options})\n" : ")\n");
    if (is_special && is_host)
      StrAppend(&text, start, "PROPERTY SKIP_PRECOMPILE_HEADERS ON)\n");
  }
  if (text.empty()) return;
  sources->files[kFlagsFile] = StrCat(
      "# Each source file has the flags of the original that it came from.\n",
      text, uses_openmp ? "add_link_options(-fopenmp)\n" : "");
}

void AddCMakeLists(const std::string& name, std::vector<std::string> defines,
                   const std::vector<std::string>& libraries, Files* files) {
  std::string host_sources;
  std::string cuda_sources;
  for (const std::string& path : llvm::make_first_range(*files)) {
    if (absl::EndsWith(path, ".cc")) StrAppend(&host_sources, "\n  ", path);
    if (absl::EndsWith(path, ".cu")) StrAppend(&cuda_sources, "\n    ", path);
  }
  const bool calls_blas = AnyFileHas(*files, "#include <cblas.h>");
  if (AnyFileHas(*files, kOpenBlasMacro) &&
      !llvm::is_contained(defines, kOpenBlasMacro))
    defines.emplace_back(kOpenBlasMacro);
  std::string text =
      FillIn("port.cmake.in",
             {{"@NAME@", name},
              {"@PACKAGE_DIR@", CMakeString(PackageDir())},
              {"@SOURCES@", host_sources},
              {"@LIBRARIES@",
               StrCat(calls_blas ? " openblas" : "", HostLibrariesOf(*files),
                      CMakeArguments(libraries))},
              {"@FLAGS@", files->count(kFlagsFile) > 0
                              ? StrCat("\ninclude(", kFlagsFile, ")\n")
                              : ""}});
  if (!defines.empty())
    StrAppend(&text, "target_compile_definitions(", name, " PRIVATE",
              CMakeArguments(defines), ")\n");
  if (!cuda_sources.empty())
    text += FillIn("port_cuda.cmake.in",
                   {{"@NAME@", name},
                    {"@SOURCES@", cuda_sources},
                    {"@LIBRARIES@", CudaLibrariesOf(*files)}});
  (*files)["CMakeLists.txt"] = text;
}

}  // namespace fluid2phi
