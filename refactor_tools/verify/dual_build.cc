#include "verify/dual_build.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <cstdlib>
#include <set>

#include "absl/strings/str_cat.h"
#include "command/processes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "runtime_paths.h"
#include "text/files.h"
#include "text/json_file.h"
#include "verify/dual_project.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// In the port's folder, unless CMake or Ninja cannot work under such a path.
fs::path WorkFolder(const fs::path& folder) {
  llvm::SmallString<128> cache;
  if (folder.string().find_first_of(";\"\\$#|[]\n") == std::string::npos ||
      !llvm::sys::path::cache_directory(cache))
    return folder / kWorkFolder;
  return fs::path(cache.str().str()) / "fluid2phi" /
         Fingerprint(folder.string()).substr(0, 16);
}

std::vector<std::string> ConfigureCommand(const fs::path& work,
                                          BuildKind kind) {
  // With probes in Eigen's code, -O1 takes twice as long to compile.
  const char* optimisation = kind.with_probes ? "-Og" : "-O1";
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
      StrCat("-DCMAKE_CXX_FLAGS=", optimisation, " -w -ffp-contract=off ",
             Environment("CXXFLAGS"))};
  if (Environment("CMAKE_CXX_COMPILER_LAUNCHER").empty() &&
      llvm::sys::findProgramByName("ccache")) {
    command.emplace_back("-DCMAKE_CXX_COMPILER_LAUNCHER=ccache");
  }
  if (kind.backend == Backend::kGpu) {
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

std::string FirstError(const std::string& text) {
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

// Ninja goes by modification times, so it overlooks a file that was replaced by
// an older one, as `cp -p` and `mv` do. The time of the last status change
// shows that.
bool HasBackdatedInput(const fs::path& work) {
  struct stat last_build{};
  if (stat((work / "build/.ninja_log").c_str(), &last_build) != 0) return false;
  if (RunProcess({"ninja", "-C", work / "build", "-t", "deps"}, work / "inputs",
                 0) != 0)
    return true;
  const auto is_newer = [&last_build](const timespec& time) {
    return std::tie(time.tv_sec, time.tv_nsec) >
           std::tie(last_build.st_mtim.tv_sec, last_build.st_mtim.tv_nsec);
  };
  const std::string listing = ReadFile(work / "inputs");
  std::set<llvm::StringRef> seen;
  return llvm::any_of(llvm::split(listing, '\n'), [&](llvm::StringRef line) {
    struct stat input{};
    return line.consume_front("    ") && seen.insert(line).second &&
           stat((work / "build" / line.str()).c_str(), &input) == 0 &&
           is_newer(input.st_ctim) && !is_newer(input.st_mtim);
  });
}

// What the port compiles for the operator. Empty if the manifest does not say.
std::vector<std::string> PortSourcesOf(const ManifestOperator& op) {
  return TextsIn(op.facts, "port_sources");
}

// After a hand edit, one operator may call into another's files.
bool IsAsWritten(const fs::path& folder, const Manifest& manifest) {
  return llvm::all_of(manifest.files, [&folder](const auto& file) {
    return fs::exists(folder / file.first) &&
           Fingerprint(ReadFile(folder / file.first)) == file.second;
  });
}

// The output of each step that failed in Ninja's log.
std::vector<std::string> FailedSteps(const fs::path& log) {
  std::vector<std::string> steps;
  bool has_failed = false;
  const std::string text = ReadFile(log);
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.starts_with("FAILED: ")) steps.emplace_back();
    has_failed =
        line.starts_with("FAILED: ") || (has_failed && !line.starts_with("["));
    if (has_failed) absl::StrAppend(&steps.back(), line.str(), "\n");
  }
  return steps;
}

class Builder {
 public:
  Builder(const fs::path& folder, const Manifest& manifest, BuildKind kind,
          unsigned jobs)
      : folder_(folder),
        manifest_(manifest),
        kind_(kind),
        jobs_(jobs),
        work_(WorkFolder(folder) / StrCat(BackendName(kind.backend),
                                          kind.with_probes ? "" : "-plain")),
        configure_(ConfigureCommand(work_, kind)) {}

  DualBuild Run(const std::vector<const ManifestOperator*>& operators) {
    DiscardIfStale();
    for (const ManifestOperator& op : manifest_.operators) kept_.insert(&op);
    if (IsAsWritten(folder_, manifest_))
      kept_ = {operators.begin(), operators.end()};
    DualBuild build{LibraryNamed("port")};
    const auto names =
        WriteDualProject(folder_, work_, manifest_, kind_, LeftOut());
    std::vector<std::string> targets = {build.port.path.filename()};
    for (const ManifestOperator* op : operators)
      targets.push_back(
          (build.originals[op] = LibraryNamed(names.at(op))).path.filename());
    if (RunProcess(configure_, build.port.log, 0) != 0) {
      build.port.error = FirstError(ReadFile(build.port.log));
      return build;
    }
    const fs::path log = work_ / "build.log";
    size_t shown = 0;
    if (RunProcess(Ninja(targets), log, 0,
                   [&] { RelayProgress(log, &shown); }) != 0)
      BuildAroundFailures(FailedSteps(log), &build);
    return build;
  }

 private:
  // A build folder that was copied along with the port still points to the old
  // sources, and would have them checked in place of these.
  void DiscardIfStale() const {
    const std::string stamp =
        StrCat(llvm::join(configure_, "\n"), "\n", Environment("CXX"), "\n",
               Environment("CUDAARCHS"), "\n",
               llvm::join(manifest_.settings.operator_dirs, "\n"));
    if (!fs::exists(work_ / "stamp") || ReadFile(work_ / "stamp") != stamp ||
        HasBackdatedInput(work_))
      fs::remove_all(work_);
    WriteFile(work_ / "stamp", stamp);
    WriteFile(folder_ / kWorkFolder / ".gitignore", "*\n");
  }

  std::vector<std::string> LeftOut() const {
    std::set<std::string> sources;
    for (const ManifestOperator& op : manifest_.operators)
      llvm::set_union(sources, PortSourcesOf(op));
    for (const ManifestOperator* op : kept_) {
      for (const std::string& path : PortSourcesOf(*op)) sources.erase(path);
    }
    return {sources.begin(), sources.end()};
  }

  Library LibraryNamed(const std::string& name) const {
    return {work_ / "build" / StrCat("lib", name, ".so"), "",
            work_ / (name + ".log")};
  }

  // With these, ccache takes precompiled headers, and a port that has moved.
  std::vector<std::string> Ninja(
      const std::vector<std::string>& targets) const {
    std::vector<std::string> command = {
        "env",
        "CCACHE_BASEDIR=" + work_.string(),
        "CCACHE_DEPEND=1",
        "CCACHE_SLOPPINESS=pch_defines,time_macros",
        "ninja",
        "-C",
        work_ / "build",
        "-j",
        std::to_string(jobs_),
        "-k",
        "0"};
    llvm::append_range(command, targets);
    return command;
  }

  void BuildAlone(Library* library) const {
    if (RunProcess(Ninja({library->path.filename()}), library->log, 0) != 0)
      library->error = FirstError(ReadFile(library->log));
  }

  void LeaveOutFailedPorts(const std::vector<std::string>& failures,
                           DualBuild* build) {
    for (const ManifestOperator& op : manifest_.operators) {
      const std::vector<std::string> own = PortSourcesOf(op);
      const auto failure =
          llvm::find_if(failures, [&own](llvm::StringRef step) {
            return llvm::any_of(own, [step](const std::string& path) {
              return step.contains("links/port/" + path);
            });
          });
      if (failure == failures.end()) continue;
      kept_.erase(&op);
      const auto library = build->originals.find(&op);
      if (library == build->originals.end()) continue;
      library->second.error = FirstError(*failure);
      library->second.log =
          work_ / StrCat("port_", PortablePath(op.result.name), ".log");
      WriteFile(library->second.log, *failure);
    }
  }

  void BuildAroundFailures(const std::vector<std::string>& failures,
                           DualBuild* build) {
    // A program that loads the port expects all of it.
    if (kind_.with_probes) LeaveOutFailedPorts(failures, build);
    // A library needs a source.
    if (kept_.empty()) return;
    WriteDualProject(folder_, work_, manifest_, kind_, LeftOut());
    BuildAlone(&build->port);
    if (!build->port.error.empty()) return;
    // One at a time, to learn which failed.
    std::map<fs::path, Library> tried;
    for (auto& [op, library] : build->originals) {
      if (!library.error.empty()) continue;
      const auto [known, is_new] = tried.try_emplace(library.path, library);
      if (is_new) BuildAlone(&known->second);
      library = known->second;
    }
  }

  const fs::path& folder_;
  const Manifest& manifest_;
  BuildKind kind_;
  unsigned jobs_;
  fs::path work_;
  std::vector<std::string> configure_;
  // The operators whose part of the port is built.
  std::set<const ManifestOperator*> kept_;
};

}  // namespace

Manifest ReadManifestFor(const fs::path& folder, const Options& options) {
  Manifest manifest = ReadManifest(folder);
  llvm::append_range(manifest.settings.defines, options.defines);
  llvm::append_range(manifest.settings.libraries, options.libraries);
  if (!options.dialect.empty()) manifest.settings.dialect = options.dialect;
  for (const std::string& each : options.include_dirs)
    manifest.settings.include_dirs.push_back(fs::absolute(each));
  return manifest;
}

BuildLock::BuildLock(const fs::path& folder) : file_(nullptr, &std::fclose) {
  const fs::path path = folder / kWorkFolder / "lock";
  fs::create_directories(path.parent_path());
  file_.reset(std::fopen(path.c_str(), "ae"));
  if (!file_) throw CannotRun("cannot write " + path.string());
  flock(fileno(file_.get()), LOCK_EX);
}

DualBuild BuildBoth(const fs::path& folder, const Manifest& manifest,
                    const std::vector<const ManifestOperator*>& operators,
                    BuildKind kind, unsigned jobs) {
  return Builder(folder, manifest, kind, jobs).Run(operators);
}

}  // namespace fluid2phi
