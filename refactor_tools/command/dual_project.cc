#include "command/dual_project.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "emit/project_files.h"
#include "llvm/ADT/STLExtras.h"
#include "text/files.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

constexpr char kProject[] = R"(cmake_minimum_required(VERSION 3.25)
project(dual_build LANGUAGES CXX)
find_package(fluid2phi REQUIRED)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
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

function(add_source name source home)
  add_library($${name} OBJECT $${source})
  target_compile_options($${name} PRIVATE
    "$$<IF:$$<COMPILE_LANGUAGE:CUDA>,-Xcompiler=-iquote$$<COMMA>,-iquote>../$${home}")
  # The runtime's framework headers win over the tree's, and the tree's helpers over the runtime's.
  target_include_directories($${name} PRIVATE
    "$$<TARGET_PROPERTY:fluid2phi::legacy,INTERFACE_INCLUDE_DIRECTORIES>"$2)
  target_compile_definitions($${name} PRIVATE FLUID2PHI_NO_KEEP_ALIVE PADDLE_USE_OPENBLAS$3)
  target_link_libraries($${name} PUBLIC fluid2phi::bridge fluid2phi::legacy_helpers)
endfunction()

function(add_original name)
  add_library($${name} MODULE)
  target_link_libraries($${name} PRIVATE $${ARGN}$4
    "-Wl,--push-state,--as-needed,-lopenblas,--pop-state")
endfunction()

)";

// CMake and Ninja see the user's files only through links with plain names. A
// name never changes its target, since Ninja would not notice.
std::string Link(const fs::path& target, const fs::path& work,
                 const std::string& name) {
  const fs::path link = work / "links" /
                        Fingerprint(target.string()).substr(0, 12) /
                        PortablePath(name);
  fs::create_directories(link.parent_path());
  if (!fs::is_symlink(link)) fs::create_symlink(target, link);
  return link.lexically_relative(work).string();
}

std::vector<Source> SourcesFor(const ManifestOperator& op, Backend backend) {
  std::vector<Source> sources;
  llvm::copy_if(
      op.sources, std::back_inserter(sources), [&](const Source& source) {
        // Built as CUDA, a file registers its CPU kernels too.
        return source.backend == backend ||
               (backend == Backend::kGpu &&
                !llvm::is_contained(op.sources, Source{source.path, backend}));
      });
  return sources;
}

}  // namespace

std::map<const ManifestOperator*, std::string> WriteDualProject(
    const fs::path& folder, const fs::path& work, const Manifest& manifest,
    Backend backend) {
  std::string include_path;
  for (const std::string& each : manifest.settings.IncludePath(work / "links"))
    absl::StrAppend(&include_path, " ", Link(each, work, "include"));
  std::string text =
      absl::Substitute(kProject, manifest.name, Link(folder, work, "port"),
                       include_path, CMakeArguments(manifest.settings.defines),
                       CMakeArguments(manifest.settings.libraries));

  std::map<Source, std::string> objects;
  std::map<std::string, std::string> library_by_objects;
  std::map<const ManifestOperator*, std::string> libraries;
  for (const ManifestOperator& op : manifest.operators) {
    if (op.result.backends.count(BackendName(backend)) == 0) continue;
    std::string used;
    for (const Source& source : SourcesFor(op, backend)) {
      const fs::path path = source.path;
      if (!fs::exists(path))
        throw CannotRun(
            "the original " + source.path +
            " is gone, so there is nothing to compare the port with");
      const auto [object, is_new] =
          objects.try_emplace(source, StrCat("source_", objects.size()));
      absl::StrAppend(&used, " ", object->second);
      if (!is_new) continue;
      const std::string link =
          Link(path, work,
               path.stem().string() +
                   (source.backend == Backend::kGpu ? ".cu" : ".cc"));
      absl::StrAppend(&text, "add_source(", object->second, " ", link, " ",
                      Link(path.parent_path(), work, "home"), ")\n");
    }
    const auto [library, is_new] = library_by_objects.try_emplace(
        used, "original_" + PortablePath(op.result.name));
    if (is_new)
      absl::StrAppend(&text, "add_original(", library->second, used, ")\n");
    libraries[&op] = library->second;
  }
  WriteFile(work / "CMakeLists.txt", text);
  return libraries;
}

}  // namespace fluid2phi
