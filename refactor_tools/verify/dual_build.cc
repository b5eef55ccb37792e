#include "verify/dual_build.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <cstdlib>
#include <set>

#include "absl/strings/str_cat.h"
#include "command/processes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "runtime_paths.h"
#include "text/files.h"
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

}  // namespace

Manifest ReadManifestFor(const fs::path& folder, const Options& options) {
  Manifest manifest = ReadManifest(folder);
  llvm::append_range(manifest.settings.defines, options.defines);
  llvm::append_range(manifest.settings.libraries, options.libraries);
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
  const fs::path work =
      WorkFolder(folder) /
      StrCat(BackendName(kind.backend), kind.with_probes ? "" : "-plain");
  const std::vector<std::string> configure =
      ConfigureCommand(work, kind.backend);
  // A build folder that was copied along with the port still points to the old
  // sources, and would have them checked in place of these.
  std::string stamp =
      StrCat(llvm::join(configure, "\n"), "\n", Environment("CXX"), "\n",
             Environment("CUDAARCHS"));
  absl::StrAppend(&stamp, "\n",
                  llvm::join(manifest.settings.operator_dirs, "\n"));
  if (!fs::exists(work / "stamp") || ReadFile(work / "stamp") != stamp ||
      HasBackdatedInput(work))
    fs::remove_all(work);
  WriteFile(work / "stamp", stamp);
  WriteFile(folder / kWorkFolder / ".gitignore", "*\n");
  const auto names = WriteDualProject(folder, work, manifest, kind);

  const auto library = [&work](const std::string& name) {
    return Library{work / "build" / StrCat("lib", name, ".so"), "",
                   work / (name + ".log")};
  };
  DualBuild build{library("port")};
  std::vector<Library*> libraries = {&build.port};
  for (const ManifestOperator* op : operators)
    libraries.push_back(&(build.originals[op] = library(names.at(op))));
  if (RunProcess(configure, build.port.log, 0) != 0) {
    build.port.error = FirstError(build.port.log);
    return build;
  }

  const std::vector<std::string> ninja = {
      "ninja", "-C", work / "build", "-j", std::to_string(jobs), "-k", "0"};
  std::vector<std::string> all = ninja;
  for (const Library* each : libraries) all.push_back(each->path.filename());
  size_t shown = 0;
  if (RunProcess(all, work / "build.log", 0,
                 [&] { RelayProgress(work / "build.log", &shown); }) == 0)
    return build;
  // One at a time, to learn which failed.
  for (Library* each : libraries) {
    std::vector<std::string> one = ninja;
    one.push_back(each->path.filename());
    if (RunProcess(one, each->log, 0) != 0) each->error = FirstError(each->log);
    if (!build.port.error.empty()) break;
  }
  return build;
}

}  // namespace fluid2phi
