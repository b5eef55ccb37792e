#include "verify/dual_project.h"

#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "frontend/compile_database.h"
#include "frontend/dialect.h"
#include "verify/probes.h"
#include "verify/registrations.h"

namespace fluid2phi {
namespace {

constexpr char kPreambleTarget[] =
    R"(file(CONFIGURE OUTPUT preamble.cc CONTENT "")
add_source(preamble "${PROJECT_BINARY_DIR}/preamble.cc" .)
target_precompile_headers(preamble PRIVATE <paddle/fluid/framework/op_registry.h>)
)";

// A file that defines a macro before it includes anything may steer the
// headers.
bool MayUsePreamble(const Source& source) {
  const std::string text = ReadFile(source.path);
  return source.backend == Backend::kCpu &&
         text.find("#define") > text.rfind("#include") &&
         text.find("REGISTER_") != std::string::npos;
}

// CMake and Ninja see the user's files only through links with plain names. A
// name never changes its target, since Ninja would not notice.
std::string LinkAs(const fs::path& target, const fs::path& work,
                   const fs::path& name) {
  const fs::path link = work / "links" / name;
  fs::create_directories(link.parent_path());
  if (!fs::is_symlink(link)) fs::create_symlink(target, link);
  return link.lexically_relative(work).string();
}

std::string Link(const fs::path& target, const fs::path& work,
                 const std::string& name) {
  return LinkAs(
      target, work,
      Fingerprint(target.string()).substr(0, 12) + "/" + PortablePath(name));
}

// Gives the object library `target` the flags that its owner builds it with.
std::string OwnFlagsText(const std::string& target, const Flags& flags,
                         Backend backend, const fs::path& work) {
  std::string folders;
  Flags options;
  for (const std::string& flag : flags) {
    // Lines are only counted in files that are reached through a link.
    if (const StringRef option = PathOptionOf(flag);
        option == "-I" || option == "-iquote") {
      StrAppend(&folders, " ",
                Link(flag.substr(option.size()), work, "include"));
    } else {
      options.push_back(flag);
    }
  }
  std::string text;
  if (!folders.empty())
    StrAppend(&text, "target_include_directories(", target,
              " BEFORE PRIVATE "
              "\"$<TARGET_PROPERTY:fluid2phi::legacy,INTERFACE_INCLUDE_"
              "DIRECTORIES>\"",
              folders, ")\n");
  if (!options.empty())
    StrAppend(&text, "target_compile_options(", target, " PRIVATE",
              CompileOptionsOf(options, backend), ")\n");
  if (llvm::is_contained(options, "-fopenmp"))
    StrAppend(&text, "target_link_options(", target, " INTERFACE -fopenmp)\n");
  return text;
}

// Whether it declares nothing that another file of the port could declare too.
bool IsSelfContained(const fs::path& file) {
  const std::string text = fs::exists(file) ? ReadFile(file) : "";
  return llvm::none_of(std::array{"namespace {", "using ", "#define", "static ",
                                  "#include \"kernels/"},
                       [&text](const char* sign) {
                         return text.find(sign) != std::string::npos;
                       });
}

// For a port that fluid2phi laid out. A mapping or an InferMeta is far quicker
// to compile than its headers, so they are compiled in groups.
std::string ArrangeSources(const fs::path& folder, const Manifest& manifest,
                           const std::vector<std::string>& left_out) {
  constexpr size_t kFilesPerGroup = 40;
  std::string text = StrCat(
      "list(REMOVE_ITEM port_sources \"\"", CMakeArguments(left_out), ")\n",
      "set_property(TARGET ${port} PROPERTY SOURCES ${port_sources})\n"
      "set_target_properties(${port} PROPERTIES UNITY_BUILD ON "
      "UNITY_BUILD_MODE GROUP)\n");
  size_t count = 0;
  for (const StringRef path : llvm::make_first_range(manifest.files)) {
    if (!path.ends_with(".cc") || path.starts_with("kernels/") ||
        !IsSelfContained(folder / path.str()))
      continue;
    StrAppend(&text, "set_source_files_properties(",
              CMakeString("links/port/" + path.str()),
              " TARGET_DIRECTORY ${port} PROPERTIES UNITY_GROUP group",
              count++ / kFilesPerGroup, ")\n");
  }
  return text;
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

std::string PortTargetText(const fs::path& folder, const std::string& path,
                           const Manifest& manifest) {
  const std::string quoted = CMakeString(path);
  if (fs::exists(folder / "CMakeLists.txt")) {
    return StrCat("add_subdirectory(", quoted, " port)\n",
                  manifest.name.empty()
                      ? FillIn("first_library.cmake.in", {{"@FOLDER@", quoted}})
                      : StrCat("set(port ", manifest.name, ")\n"));
  }
  std::vector<std::string> host;
  std::vector<std::string> cuda;
  for (const fs::path& source : PortSources(folder))
    (IsCuda(source.string()) ? cuda : host)
        .push_back(path / source.lexically_relative(folder));
  return FillIn("hand_written_port.cmake.in",
                {{"@SOURCES@", CMakeArguments(host)},
                 {"@CUDA_SOURCES@", CMakeArguments(cuda)},
                 {"@FOLDER@", quoted},
                 {"@DEFINES@", CMakeArguments(manifest.settings.defines)},
                 {"@LIBRARIES@", CMakeArguments(manifest.settings.libraries)}});
}

std::map<const ManifestOperator*, std::string> WriteDualProject(
    const fs::path& folder, const fs::path& work, const Manifest& manifest,
    BuildKind kind, const std::vector<std::string>& left_out) {
  constexpr size_t kFilesWorthAPreamble = 3;
  const Backend backend = kind.backend;
  std::string include_path;
  for (const std::string& each : manifest.settings.IncludePath(work / "links"))
    StrAppend(&include_path, " ", Link(each, work, "include"));
  const CompileSettings& settings = manifest.settings;
  std::string text = FillIn(
      "dual_project.cmake.in",
      {{"@GPU@",
        kind.is_emulated ? IncludeOfSupport("emulated_gpu.cmake") : ""},
       {"@PROBES@", kind.with_probes
                        ? ProbesText(kind.counts_port, kind.with_redzones)
                        : ""},
       {"@PORT@",
        PortTargetText(folder, LinkAs(folder, work, "port"), manifest)},
       {"@INCLUDE_DIRS@", include_path},
       {"@DEFINES@", CMakeArguments({kOpenBlasMacro}) +
                         CMakeArguments(settings.defines) +
                         CMakeArguments(DefinesOfDialect(settings.dialect))},
       {"@LIBRARIES@", CMakeArguments(settings.libraries)},
       {"@ARRANGED_SOURCES@",
        manifest.name.empty() ? ""
                              : ArrangeSources(folder, manifest, left_out)}});

  std::set<std::string> files;
  for (const ManifestOperator& op : manifest.operators)
    files.insert(op.result.file);
  if (files.size() >= kFilesWorthAPreamble && backend == Backend::kCpu)
    text += kPreambleTarget;

  std::map<Source, std::string> objects;
  std::map<std::string, std::string> library_by_objects;
  std::map<const ManifestOperator*, std::string> libraries;
  for (const ManifestOperator& op : manifest.operators) {
    if (op.result.backends.count(backend) == 0) continue;
    std::string used;
    for (const Source& source : SourcesFor(op, backend)) {
      const fs::path path = source.path;
      if (!fs::exists(path))
        throw CannotRun(
            "the original " + source.path +
            " is gone, so there is nothing to compare the port with");
      // The name is compiled in, so it must not depend on the other sources.
      const auto [object, is_new] = objects.try_emplace(
          source, StrCat("source_", NameOf(source.backend), "_",
                         Fingerprint(source.path).substr(0, 12)));
      StrAppend(&used, " ", object->second);
      if (!is_new) continue;
      const std::string link =
          Link(path, work,
               path.stem().string() +
                   (source.backend == Backend::kGpu ? ".cu" : ".cc"));
      const Flags& flags = FlagsOf(manifest.settings.file_flags, source.path);
      StrAppend(
          &text, "add_source(", object->second, " ", link, " ",
          Link(path.parent_path(), work, "home"),
          MayUsePreamble(source) && flags.empty() ? " PRECOMPILED)\n" : ")\n",
          OwnFlagsText(object->second, flags, source.backend, work));
    }
    const auto [library, is_new] = library_by_objects.try_emplace(
        used, "original_" + PortablePath(op.result.name));
    if (is_new) StrAppend(&text, "add_original(", library->second, used, ")\n");
    libraries[&op] = library->second;
  }
  WriteFile(work / "CMakeLists.txt", text);
  return libraries;
}

}  // namespace fluid2phi
