#include "port/emit/hosted_sources.h"

#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "base/source_kinds.h"
#include "frontend/compile_database.h"
#include "frontend/compile_flags.h"
#include "frontend/dialect.h"
#include "port/emit/project_files.h"
#include "syntax/includes.h"

namespace fluid2phi {
namespace {

fs::path HostedFolder() { return fs::path(kPackageFolder) / "hosted"; }

// A small file that includes the unit's source, and whose ending tells the
// language. It is relative to HostedFolder().
std::string UnitFile(const UnitFacts& unit) {
  return StrCat("units/", PortablePath(fs::path(unit.source).stem().string()),
                "_", Fingerprint(DisplayPath(unit.source)).substr(0, 8),
                unit.backend == Backend::kGpu ? ".cu" : ".cc");
}

std::set<std::string> UnitFilesOf(const OperatorPlan& plan) {
  std::set<std::string> files;
  for (const UnitFacts* unit : plan.hosting.units)
    files.insert(UnitFile(*unit));
  return files;
}

bool IsInRuntime(const std::string& path) {
  return IsRuntimeFile(path) || IsInside(path, kLegacyIncludeDir);
}

// Copies the user's files. Only the paths in their #include lines change, so
// that the copies find each other without any include folder.
class OriginalCopier {
 public:
  explicit OriginalCopier(SourceFiles* files) : files_(*files) {}

  void Add(const UnitFacts& unit) {
    for (const std::string& path : llvm::make_first_range(unit.inputs))
      Add(path, unit.flags);
    Add(unit.source, unit.flags);
    for (const std::string& header : ForcedHeaders(unit))
      Add(header, unit.flags);
  }

  // Once all units are added.
  void Write(Files* files) {
    PlaceCopies();
    for (const auto& [path, includes] : includes_) {
      std::string text = files_.Bytes(path);
      for (const auto& [range, header] : llvm::reverse(includes))
        text.replace(range.begin - 1, range.end - range.begin + 2,
                     Quoted(header, copies_.at(path)));
      (*files)[HostedFolder() / copies_.at(path)] = std::move(text);
    }
  }

  std::string UnitText(const UnitFacts& unit) const {
    std::vector<std::string> paths = ForcedHeaders(unit);
    paths.push_back(unit.source);
    std::string text;
    for (const std::string& path : paths)
      StrAppend(&text, "#include ", Quoted(path, UnitFile(unit)), "\n");
    return text;
  }

 private:
  static std::vector<std::string> ForcedHeaders(const UnitFacts& unit) {
    std::vector<std::string> headers;
    for (const StringRef flag : unit.flags) {
      const StringRef option = PathOptionOf(flag);
      if (option == "-include" || option == "-imacros")
        headers.push_back(
            fs::weakly_canonical(flag.drop_front(option.size()).str()));
    }
    return headers;
  }

  // A file's own include folders come after the runtime's, and before those of
  // the tree.
  std::string Resolve(const std::string& includer, const IncludeLine& line,
                      const Flags& flags) {
    std::string usual = files_.Resolve(includer, line);
    if (IsInRuntime(usual) ||
        (!line.is_angled &&
         fs::is_regular_file(fs::path(includer).replace_filename(line.name))))
      return usual;
    for (const StringRef flag : flags) {
      const StringRef option = PathOptionOf(flag);
      const fs::path header =
          fs::path(flag.drop_front(option.size()).str()) / line.name;
      if ((option == "-I" || option == "-iquote") &&
          fs::is_regular_file(header))
        return fs::canonical(header);
    }
    return usual;
  }

  void Add(const std::string& path, const Flags& flags) {
    if (IsInRuntime(path) || !includes_.try_emplace(path).second) return;
    for (const IncludeLine& line : RealIncludes(files_.Text(path))) {
      const std::string header = Resolve(path, line, flags);
      if (header.empty() || IsInRuntime(header)) continue;
      includes_[path].emplace_back(line.name_range, header);
      Add(header, flags);
    }
  }

  void PlaceCopies() {
    const auto is_supplied = [](const std::string& path) {
      return IsInside(path, kLegacyHelperDir) ||
             IsInside(path, kLegacyLibraryDir);
    };
    fs::path top;
    for (const std::string& path : llvm::make_first_range(includes_)) {
      if (is_supplied(path) || !PathInAdditions(path).empty()) continue;
      if (top.empty()) top = fs::path(path).parent_path();
      while (!IsInside(path, top.string())) top = top.parent_path();
    }
    std::set<std::string> taken;
    for (const fs::path path : llvm::make_first_range(includes_)) {
      std::string copy = PathInAdditions(path.string());
      if (copy.empty())
        copy = is_supplied(path)
                   ? "supplied" / path.lexically_relative(DataPath("legacy"))
                   : "originals" / fs::path(PortablePath(
                                       path.lexically_relative(top).string()));
      while (!taken.insert(copy).second) copy.insert(copy.rfind('/') + 1, "_");
      copies_[path] = copy;
    }
  }

  std::string Quoted(const std::string& header,
                     const fs::path& includer) const {
    return StrCat("\"",
                  fs::path(copies_.at(header))
                      .lexically_relative(includer.parent_path())
                      .string(),
                  "\"");
  }

  SourceFiles& files_;
  // By real path: where the file names another one that is copied.
  std::map<std::string, std::vector<std::pair<Range, std::string>>> includes_;
  // By real path, relative to HostedFolder().
  std::map<std::string, std::string> copies_;
};

struct HostedLibrary {
  // A build for the CPU does without what only a GPU needs.
  std::set<std::string> for_cpu;
  std::set<std::string> all;
};

std::string LinesForGpu(const std::set<std::string>& files) {
  std::string text;
  for (const std::string& file : files) {
    // Built as CUDA, a unit registers its CPU kernels too.
    const std::string as_cuda = fs::path(file).replace_extension(".cu");
    if (file == as_cuda || !IsInside(file, "units") ||
        files.count(as_cuda) == 0)
      StrAppend(&text, "\n    ", file);
  }
  return text;
}

std::string LibraryText(size_t number, const HostedLibrary& library) {
  std::string text = StrCat("add_hosted_library(hosted", number, "\n  FOR_CPU");
  for (const std::string& file : library.for_cpu)
    StrAppend(&text, "\n    ", file);
  return StrCat(text, "\n  FOR_GPU", LinesForGpu(library.all), ")\n");
}

// For emulated/sources.cmake. Empty if no operator is emulated.
std::string EmulatedLibrariesText(const Package& package) {
  std::string text;
  for (const PackagedOperator& op : package) {
    const OperatorPlan& plan = *op.plan;
    if (!plan.IsCudaOnly()) continue;
    const auto add = [&](const char* kind, const std::set<std::string>& files) {
      StrAppend(&text, "add_emulated_library(", kind, " ", plan.name,
                LinesForGpu(files), ")\n");
    };
    std::set<std::string> ported;
    for (const std::string& file : plan.compiled) {
      // The InferMeta and the checks run on Paddle's phi.
      if (IsInside(file, "kernels")) ported.insert(file);
    }
    if (plan.kernels.at(Backend::kGpu).function) add("port", ported);
    if (!plan.hosting.units.empty()) add("original", UnitFilesOf(plan));
  }
  return text;
}

// A file that defines a macro first may steer the headers, so it does without
// the precompiled one.
std::string FlagsText(const Program& program, const std::string& file,
                      const UnitFacts& unit) {
  const Flags flags = PortFlagsOf(unit.flags);
  const std::string& source = program.files().Bytes(unit.source);
  const size_t define = source.find("#define");
  std::string text;
  if (!flags.empty())
    StrAppend(&text, "set_property(SOURCE ", file, " PROPERTY COMPILE_OPTIONS",
              CompileOptionsOf(flags, unit.backend), ")\n");
  if (llvm::is_contained(flags, "-fopenmp"))
    text += "add_link_options(-fopenmp)\n";
  if (!unit.flags.empty() || !unit.leading_macros.empty() ||
      define < source.rfind("#include"))
    StrAppend(&text, "set_property(SOURCE ", file,
              " PROPERTY SKIP_PRECOMPILE_HEADERS ON)\n");
  return text;
}

void AddLegacyRuntime(Files* files) {
  const fs::path runtime = HostedFolder() / "runtime";
  // For an InferShape that a hybrid operator takes from an InferMeta.
  if (AnyFileHas(*files, "framework/infershape_utils.h")) {
    for (const char* file :
         {"argument_mapping.cc", "argument_mapping.h", "infer_meta_call.cc",
          "infer_meta_call.h", "mapped_attributes.cc", "mapped_attributes.h",
          "run_pattern.h", "variable_meta_tensor.cc"})
      (*files)[runtime / "bridge/src" / file] =
          ReadFile(fs::path(DataPath("bridge/src")) / file);
  }
  for (const char* part : {"legacy/include", "legacy/src", "bridge/include"})
    CopyFolder(DataPath(part), runtime / part, files);
}

void AddEmulator(const std::string& package, const std::string& libraries,
                 Files* files) {
  for (const char* part :
       {"emulator/include", "emulator/src", "emulator/translator"})
    CopyFolder(DataPath(part), HostedFolder() / "runtime" / part, files);
  CopyFolder(kEmulatedDir, HostedFolder() / "emulated", files);
  CopyFolder(PortableBoostDir(), fs::path(kPackageFolder) / "third_party/boost",
             files);
  (*files)[HostedFolder() / "emulated/sources.cmake"] =
      StrCat("set(emulator_name emulator_of_", PortablePath(package), ")\n",
             libraries);
}

}  // namespace

std::set<std::string> HostedSourcesOf(const OperatorPlan& plan) {
  std::set<std::string> sources;
  for (const std::string& file : UnitFilesOf(plan))
    sources.insert(HostedFolder() / file);
  return sources;
}

void AddHostedSources(const Program& program, const std::string& name,
                      const Package& package, const CompileSettings& settings,
                      Files* files) {
  std::map<size_t, HostedLibrary> libraries;
  std::map<std::string, const UnitFacts*> all;
  for (const PackagedOperator& op : package) {
    const HostingPlan& hosting = op.plan->hosting;
    for (const UnitFacts* unit : hosting.units) {
      const std::string file = UnitFile(*unit);
      all[file] = unit;
      libraries[hosting.library].all.insert(file);
      if (hosting.is_needed_on_cpu() && !op.plan->IsCudaOnly() &&
          unit->backend == Backend::kCpu)
        libraries[hosting.library].for_cpu.insert(file);
    }
  }
  const std::string emulated = EmulatedLibrariesText(package);
  if (all.empty() && emulated.empty()) return;
  Files added;
  OriginalCopier copier(&program.files());
  for (const auto& unit : all) copier.Add(*unit.second);
  copier.Write(&added);
  std::string text = StrCat(
      "list(APPEND defines", CMakeArguments(DefinesOfDialect(settings.dialect)),
      ")\nlist(APPEND libraries", HostLibrariesOf(added),
      ")\nlist(APPEND cuda_libraries", CudaLibrariesOf(added), ")\n");
  for (const auto& [file, unit] : all) {
    added[HostedFolder() / file] = copier.UnitText(*unit);
    text += FlagsText(program, file, *unit);
  }
  for (const auto& [number, library] : libraries)
    text += LibraryText(number, library);
  added[HostedFolder() / "sources.cmake"] = text;
  if (!all.empty()) AddLegacyRuntime(&added);
  for (const char* part : {"phi/include", "phi/src"})
    CopyFolder(DataPath(part), HostedFolder() / "runtime" / part, &added);
  if (!emulated.empty()) AddEmulator(name, emulated, &added);
  CopyFolder(kHostedDir, HostedFolder(), &added);
  files->merge(added);
}

}  // namespace fluid2phi
