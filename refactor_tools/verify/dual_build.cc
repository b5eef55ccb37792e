#include "verify/dual_build.h"

#include <sys/file.h>

#include <set>

#include "base/cuda_headers.h"
#include "base/files.h"
#include "base/processes.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "verify/build_steps.h"

namespace fluid2phi {
namespace {

std::vector<std::string> ConfigureCommand(const fs::path& work,
                                          BuildKind kind) {
  // With probes in Eigen's code, -O1 takes twice as long to compile.
  const char* optimisation = kind.with_probes ? "-Og" : "-O1";
  // Fused multiply-adds would make results depend on how the code was inlined.
  std::vector<std::string> command = CMakeCommand(work, work);
  llvm::append_values(
      command, "-Dfluid2phi_DIR=" + PackageDir(),
      StrCat("-DCMAKE_CXX_FLAGS=", optimisation, " -w -ffp-contract=off ",
             Environment("CXXFLAGS")));
  if (kind.backend == Backend::kGpu)
    command.emplace_back("-DFLUID2PHI_WITH_GPU=ON");
  if (kind.is_emulated) {
    command.push_back(
        "-Demulate=" +
        OwnExecutable().replace_filename("fluid2phi-emulate").string());
    command.push_back("-Dnvidia_headers=" +
                      llvm::join(NvidiaIncludeDirs(), ";"));
  } else if (kind.backend == Backend::kGpu) {
    command.push_back("-DCMAKE_CUDA_FLAGS=-w --fmad=false " +
                      Environment("CUDAFLAGS"));
    llvm::append_range(command, CudaSettings());
  }
  return command;
}

class Builder {
 public:
  Builder(const fs::path& folder, const Manifest& manifest, BuildKind kind,
          unsigned jobs)
      : folder_(folder),
        manifest_(manifest),
        kind_(kind),
        jobs_(jobs),
        work_(WorkFolder(folder) / StrCat(NameOf(kind.backend),
                                          kind.with_probes ? "" : "-plain",
                                          kind.with_redzones ? "-redzones" : "",
                                          kind.is_emulated ? "-emulated" : "")),
        configure_(ConfigureCommand(work_, kind)) {}

  DualBuild Run(const std::vector<const ManifestOperator*>& operators) {
    DiscardIfStale(work_,
                   StrCat(llvm::join(configure_, "\n"), "\n",
                          llvm::join(manifest_.settings.operator_dirs, "\n")));
    WriteFile(folder_ / kWorkFolder / ".gitignore", "*\n");
    for (const ManifestOperator& op : manifest_.operators) kept_.insert(&op);
    if (IsAsWritten(folder_, manifest_))
      kept_ = {operators.begin(), operators.end()};
    DualBuild build{LibraryNamed("port")};
    const auto names =
        WriteDualProject(folder_, work_, manifest_, kind_, LeftOut());
    std::vector<std::string> targets;
    if (kind_.with_port) targets.push_back(build.port.path.filename());
    for (const ManifestOperator* op : operators)
      targets.push_back(
          (build.originals[op] = LibraryNamed(names.at(op))).path.filename());
    if (RunProcess(configure_, build.port.log, 0) != 0) {
      build.port.error = FirstError(ReadFile(build.port.log));
      return build;
    }
    const fs::path log = work_ / "build.log";
    if (!BuildWithProgress(NinjaCommand(work_, jobs_, targets), log))
      BuildAroundFailures(FailedSteps(log), &build);
    return build;
  }

 private:
  std::vector<std::string> LeftOut() const {
    // Hosted operators have no part in it, and CMake rejects an empty target.
    if (!kind_.with_port) return {};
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

  void BuildAlone(Library* library) const {
    if (RunProcess(NinjaCommand(work_, jobs_, {library->path.filename()}),
                   library->log, 0) != 0)
      library->error = FirstError(ReadFile(library->log));
  }

  void LeaveOutFailedPorts(const std::vector<std::string>& failures,
                           DualBuild* build) {
    for (const ManifestOperator& op : manifest_.operators) {
      const std::vector<std::string> own = PortSourcesOf(op);
      const auto failure = llvm::find_if(failures, [&own](StringRef step) {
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
    if (kind_.with_port) BuildAlone(&build->port);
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
