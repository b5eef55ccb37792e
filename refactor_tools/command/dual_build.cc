#include "command/dual_build.h"

#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "command/processes.h"
#include "emit/project_files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "runtime_paths.h"
#include "text/files.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// CMake and Ninja see the user's files only through links with plain names.
std::string Link(const fs::path& target, const fs::path& work,
                 const std::string& name) {
  const fs::path link = work / "links" / PortablePath(name);
  fs::create_directories(link.parent_path());
  fs::remove(link);
  fs::create_symlink(target, link);
  return link.lexically_relative(work).string();
}

std::string ProjectText(const fs::path& folder, const fs::path& work,
                        const Manifest& manifest, Backend backend) {
  std::string sources;
  for (const auto& [index, source] : llvm::enumerate(manifest.sources)) {
    const bool is_cuda = source.backend == Backend::kGpu;
    // Built as CUDA, a file registers its CPU kernels too.
    const bool is_superseded =
        !is_cuda && backend == Backend::kGpu &&
        llvm::is_contained(manifest.sources,
                           Source{source.path, Backend::kGpu});
    if ((is_cuda && backend == Backend::kCpu) || is_superseded) continue;
    const fs::path path = source.path;
    if (!fs::exists(path))
      throw CannotRun("the original " + source.path +
                      " is gone, so there is nothing to compare the port with");
    const std::string home =
        Link(path.parent_path(), work, StrCat(index, "/home"));
    const std::string link =
        Link(path, work,
             StrCat(index, "/", path.stem().string(), is_cuda ? ".cu" : ".cc"));
    absl::StrAppend(&sources, "add_original(", link, " ", home, ")\n");
  }
  std::string include_path;
  for (const auto& [index, each] :
       llvm::enumerate(manifest.settings.IncludePath(work / "links"))) {
    absl::StrAppend(&include_path, " ",
                    Link(each, work, StrCat("include", index)));
  }
  const CompileSettings& settings = manifest.settings;
  return absl::Substitute(R"(cmake_minimum_required(VERSION 3.25)
project(dual_build LANGUAGES CXX)
find_package(fluid2phi REQUIRED)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "$${PROJECT_BINARY_DIR}")
if(FLUID2PHI_WITH_GPU)
  enable_language(CUDA)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
  link_libraries(fluid2phi::cuda)
endif()

add_subdirectory($1 port)
set_target_properties($0 PROPERTIES OUTPUT_NAME port)

add_library(fluid2phi_original MODULE)
set_target_properties(fluid2phi_original PROPERTIES OUTPUT_NAME original)
function(add_original source home)
  target_sources(fluid2phi_original PRIVATE $${source})
  set(quote_flag "$$<IF:$$<COMPILE_LANGUAGE:CUDA>,-Xcompiler=-iquote$$<COMMA>,-iquote>")
  set_source_files_properties($${source} PROPERTIES COMPILE_OPTIONS "$${quote_flag}../$${home}")
endfunction()
$2
# The runtime's framework headers win over the tree's, and the tree's helpers over the runtime's.
target_include_directories(fluid2phi_original PRIVATE
  "$$<TARGET_PROPERTY:fluid2phi::legacy,INTERFACE_INCLUDE_DIRECTORIES>"$3)
target_compile_definitions(fluid2phi_original PRIVATE PADDLE_USE_OPENBLAS$4)
target_link_libraries(fluid2phi_original PRIVATE
  fluid2phi::legacy fluid2phi::legacy_helpers$5
  "-Wl,--push-state,--as-needed,-lopenblas,--pop-state")
)",
                          manifest.name, Link(folder, work, "port"), sources,
                          include_path, CMakeArguments(settings.defines),
                          CMakeArguments(settings.libraries));
}

std::vector<std::string> ConfigureCommand(const fs::path& work,
                                          Backend backend) {
  // Fused multiply-adds would make results depend on how the code was inlined.
  std::vector<std::string> command = {
      "cmake",
      "-G",
      "Ninja",
      "-S",
      work,
      "-B",
      work / "build",
      StrCat("-Dfluid2phi_DIR=", kPackageDir),
      "-DCMAKE_BUILD_TYPE=" + Environment("CMAKE_BUILD_TYPE"),
      "-DCMAKE_CXX_FLAGS=-O1 -w -ffp-contract=off " + Environment("CXXFLAGS")};
  if (Environment("CMAKE_CXX_COMPILER_LAUNCHER").empty() &&
      llvm::sys::findProgramByName("ccache")) {
    command.emplace_back("-DCMAKE_CXX_COMPILER_LAUNCHER=ccache");
  }
  if (backend == Backend::kGpu) {
    llvm::append_values(
        command, "-DFLUID2PHI_WITH_GPU=ON",
        StrCat("-DCMAKE_CUDA_COMPILER=", kCudaCompiler),
        "-DCMAKE_CUDA_FLAGS=-w --fmad=false " + Environment("CUDAFLAGS"));
    if (Environment("CUDAARCHS").empty())
      command.emplace_back("-DCMAKE_CUDA_ARCHITECTURES=native");
  }
  return command;
}

// Shows the steps that Ninja has logged as "[3/12] ..." since the last call.
void RelayProgress(const fs::path& log, size_t* shown) {
  const std::string text = ReadFile(log);
  for (llvm::StringRef line :
       llvm::split(llvm::StringRef(text).rsplit('\n').first, '\n')) {
    size_t done = 0;
    size_t total = 0;
    if (!line.consume_front("[") || line.consumeInteger(10, done) ||
        !line.consume_front("/") || line.consumeInteger(10, total) ||
        done <= *shown)
      continue;
    *shown = done;
    llvm::StringRef file = line.substr(line.find_last_of("/ ") + 1);
    file.consume_back(".o");
    ShowProgress("build", done, total, file.str());
  }
}

std::string FirstError(const fs::path& log) {
  const std::string text = ReadFile(log);
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.contains("error:") || line.contains("error ") ||
        line.contains("multiple definition"))
      return line.trim().str();
  }
  const size_t cmake_error = text.find("CMake Error");
  return cmake_error == std::string::npos
             ? "the build failed"
             : text.substr(cmake_error,
                           text.find("\n\n", cmake_error) - cmake_error);
}

}  // namespace

DualBuild BuildBoth(const fs::path& folder, const Manifest& manifest,
                    Backend backend, unsigned jobs) {
  const fs::path work = folder / kWorkFolder / BackendName(backend);
  DualBuild build{work, work / "build/liboriginal.so",
                  work / "build/libport.so", "", work / "build.log"};
  const std::vector<std::string> configure = ConfigureCommand(work, backend);

  // A build folder that was copied along with the port still points to the old
  // sources, and would have them checked in place of these.
  std::string stamp =
      StrCat(llvm::join(configure, "\n"), "\n", Environment("CXX"));
  for (const Source& source : manifest.sources)
    absl::StrAppend(&stamp, "\n", source.path);
  if (!fs::exists(work / "stamp") || ReadFile(work / "stamp") != stamp)
    fs::remove_all(work);
  WriteFile(work / "stamp", stamp);
  WriteFile(folder / kWorkFolder / ".gitignore", "*\n");
  WriteFile(work / "CMakeLists.txt",
            ProjectText(folder, work, manifest, backend));

  size_t shown = 0;
  if (RunProcess(configure, build.log, 0) != 0 ||
      RunProcess({"ninja", "-C", work / "build", "-j", std::to_string(jobs)},
                 build.log, 0,
                 [&] { RelayProgress(build.log, &shown); }) != 0) {
    build.error = FirstError(build.log);
  }
  return build;
}

}  // namespace fluid2phi
