#include "verify/build_steps.h"

#include <sys/stat.h>

#include <set>

#include "base/json_file.h"
#include "base/machine.h"
#include "base/processes.h"
#include "base/progress.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "verify/registrations.h"

namespace fluid2phi {
namespace {

// Shows the steps that Ninja has logged as "[3/12] ..." since the last call.
void RelayProgress(const fs::path& log, Progress* progress) {
  const std::string text = ReadFile(log);
  for (StringRef line : llvm::split(StringRef(text).rsplit('\n').first, '\n')) {
    size_t done = 0;
    size_t total = 0;
    if (!line.consume_front("[") || line.consumeInteger(10, done) ||
        !line.consume_front("/") || line.consumeInteger(10, total))
      continue;
    StringRef file = line.substr(line.find_last_of("/ ") + 1);
    file.consume_back(".o");
    progress->MoveTo(done, total, file.str());
  }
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
  std::set<StringRef> seen;
  return llvm::any_of(llvm::split(listing, '\n'), [&](StringRef line) {
    struct stat input{};
    return line.consume_front("    ") && seen.insert(line).second &&
           stat((work / "build" / line.str()).c_str(), &input) == 0 &&
           is_newer(input.st_ctim) && !is_newer(input.st_mtim);
  });
}

}  // namespace

fs::path WorkFolder(const fs::path& folder) {
  llvm::SmallString<128> cache;
  if (folder.string().find_first_of(";\"\\$#|[]\n") == std::string::npos ||
      !llvm::sys::path::cache_directory(cache))
    return folder / kWorkFolder;
  return fs::path(cache.str().str()) / "fluid2phi" /
         Fingerprint(folder.string()).substr(0, 16);
}

// A build folder that was copied along with the port still points to the old
// sources, and would have them checked in place of these.
void DiscardIfStale(const fs::path& work, const std::string& settings) {
  const std::string stamp = StrCat(settings, "\n", Environment("CXX"), "\n",
                                   Environment("CUDAARCHS"));
  if (!fs::exists(work / "stamp") || ReadFile(work / "stamp") != stamp ||
      HasBackdatedInput(work))
    fs::remove_all(work);
  WriteFile(work / "stamp", stamp);
}

std::vector<std::string> CMakeCommand(const fs::path& source,
                                      const fs::path& work) {
  std::vector<std::string> command = {
      "cmake",
      "-GNinja",
      "-S",
      source,
      "-B",
      work / "build",
      "-DCMAKE_BUILD_TYPE=" + Environment("CMAKE_BUILD_TYPE")};
  if (Environment("CMAKE_CXX_COMPILER_LAUNCHER").empty() &&
      !FindProgram("ccache").empty())
    command.emplace_back("-DCMAKE_CXX_COMPILER_LAUNCHER=ccache");
  return command;
}

// With these, ccache takes precompiled headers, and a port that has moved.
std::vector<std::string> NinjaCommand(const fs::path& work, unsigned jobs,
                                      const std::vector<std::string>& targets) {
  // ccache does not rewrite a path with a blank in a list of dependencies.
  // Another folder would get this one's list, and Ninja would miss its edits.
  // The namespace keeps out such entries that are in the cache already.
  const bool may_move = work.string().find_first_of(" \t") == std::string::npos;
  std::vector<std::string> command = {
      "env",
      "CCACHE_BASEDIR=" + (may_move ? work.string() : ""),
      "CCACHE_NAMESPACE=fluid2phi",
      "CCACHE_DEPEND=1",
      "CCACHE_SLOPPINESS=pch_defines,time_macros",
      "ninja",
      "-C",
      work / "build",
      "-j",
      std::to_string(jobs),
      "-k",
      "0"};
  llvm::append_range(command, targets);
  return command;
}

std::vector<std::string> CudaSettings() {
  std::vector<std::string> settings = {"-DCMAKE_CUDA_COMPILER=" +
                                       CudaCompiler()};
  if (Environment("CUDAARCHS").empty())
    settings.emplace_back("-DCMAKE_CUDA_ARCHITECTURES=native");
  return settings;
}

bool BuildWithProgress(const std::vector<std::string>& ninja,
                       const fs::path& log) {
  Progress progress("build");
  return RunProcess(ninja, log, 0, [&] { RelayProgress(log, &progress); }) == 0;
}

std::vector<std::string> FailedSteps(const fs::path& log) {
  std::vector<std::string> steps;
  bool has_failed = false;
  const std::string text = ReadFile(log);
  for (const StringRef line : llvm::split(text, '\n')) {
    if (line.starts_with("FAILED: ")) steps.emplace_back();
    has_failed =
        line.starts_with("FAILED: ") || (has_failed && !line.starts_with("["));
    if (has_failed) StrAppend(&steps.back(), line.str(), "\n");
  }
  return steps;
}

std::string FirstError(const std::string& text) {
  for (const StringRef line : llvm::split(text, '\n')) {
    if (line.contains("error:") || line.contains("error ") ||
        line.contains("multiple definition") ||
        line.contains("undefined reference"))
      return line.trim().str();
  }
  const size_t cmake_error = text.find("CMake Error");
  return cmake_error == std::string::npos
             ? "the build failed"
             : text.substr(cmake_error,
                           text.find("\n\n", cmake_error) - cmake_error);
}

std::vector<std::string> PortSourcesOf(const ManifestOperator& op) {
  return TextsIn(op.facts, "port_sources");
}

bool IsAsWritten(const fs::path& folder, const Manifest& manifest) {
  return llvm::all_of(manifest.files, [&folder](const auto& file) {
    return fs::exists(folder / file.first) &&
           Fingerprint(ReadFile(folder / file.first)) == file.second;
  });
}

bool HasHandEdits(const fs::path& folder, const Manifest& manifest) {
  const auto is_changed = [&folder](const auto& file) {
    return (IsSource(file.first) || IsHeader(file.first)) &&
           fs::exists(folder / file.first) &&
           Fingerprint(ReadFile(folder / file.first)) != file.second;
  };
  const auto is_new = [&](const fs::path& source) {
    return manifest.files.count(source.lexically_relative(folder)) == 0;
  };
  return llvm::any_of(manifest.files, is_changed) ||
         llvm::any_of(PortSources(folder), is_new);
}

}  // namespace fluid2phi
