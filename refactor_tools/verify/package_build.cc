#include "verify/package_build.h"

#include "base/cuda_headers.h"
#include "base/processes.h"
#include "base/quoting.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "verify/build_steps.h"
#include "verify/probes.h"

namespace fluid2phi {
namespace {

// With those of its forward operator, through which a gradient is reached.
std::set<std::string> SourcesToRun(const Manifest& manifest,
                                   const ManifestOperator& op) {
  std::set<std::string> sources;
  for (const ManifestOperator& each : manifest.operators) {
    if (op.IsOrDerivesFrom(each.result.name))
      llvm::set_union(sources, PortSourcesOf(each));
  }
  return sources;
}

// The linker names an object once, and then its faults on the lines below.
std::string FailureOf(StringRef source, const std::vector<std::string>& steps) {
  // That folder has a CMakeLists.txt, and objects are named from there.
  source.consume_front(StrCat(kPackageFolder, "/hosted"));
  const std::string object = source.str() + ".o";
  for (const StringRef step : steps) {
    if (step.split('\n').first.contains(object)) return step.str();
    const size_t linked = step.find(object + ":");
    if (linked != StringRef::npos) return step.substr(linked).str();
  }
  return "";
}

std::vector<fs::path> LibrariesIn(const fs::path& folder) {
  std::vector<fs::path> libraries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".so") libraries.push_back(entry.path());
  }
  return libraries;
}

class PackageBuilder {
 public:
  PackageBuilder(const fs::path& folder, const Manifest& manifest,
                 const PaddleInstall& paddle, Backend backend, DualBuild* build)
      : folder_(folder),
        manifest_(manifest),
        paddle_(paddle),
        backend_(backend),
        work_(WorkFolder(folder) / StrCat("paddle-", NameOf(backend))),
        configure_(CMakeCommand(work_ / "port" / kPackageFolder, work_)),
        build_(*build) {
    llvm::append_values(configure_, "-DPADDLE_DIR=" + paddle.folder,
                        "-DLEFT_OUT=" + (work_ / "left_out").string(),
                        "-DCMAKE_CXX_FLAGS=" + Environment("CXXFLAGS"));
    if (backend == Backend::kCpu &&
        llvm::any_of(manifest.operators,
                     std::mem_fn(&ManifestOperator::IsEmulatedInPackage)))
      configure_.push_back("-DNVIDIA_HEADERS=" +
                           llvm::join(NvidiaIncludeDirs(), ";"));
    if (HasHandEdits(folder, manifest))
      llvm::append_range(configure_, PackageCountSettings());
    if (backend == Backend::kGpu) {
      configure_.emplace_back("-DWITH_GPU=ON");
      llvm::append_range(configure_, CudaSettings());
    }
  }

  void Keep(const ManifestOperator& op) {
    llvm::set_union(kept_sources_, SourcesToRun(manifest_, op));
  }

  void Run(unsigned jobs) {
    DiscardIfStale(work_,
                   StrCat(llvm::join(configure_, "\n"), paddle_.version));
    if (!fs::is_symlink(work_ / "port"))
      fs::create_directory_symlink(folder_, work_ / "port");
    build_.in_paddle = paddle_;
    Library& port = build_.port;
    port = {work_ / "site" / manifest_.package / "liboperators.so", "",
            work_ / "build.log"};
    do {
      WriteFile(work_ / "left_out", StrJoin(LeftOut(), "\n"));
      if (RunProcess(configure_, port.log, 0) == 0 &&
          BuildWithProgress(NinjaCommand(work_, jobs, {}), port.log))
        return Finish(jobs);
    } while (BlameOperators(FailedSteps(port.log)));
    port.error = FirstError(ReadFile(port.log));
  }

 private:
  std::set<std::string> LeftOut() const {
    std::set<std::string> sources;
    if (IsAsWritten(folder_, manifest_)) {
      for (const ManifestOperator& op : manifest_.operators)
        llvm::set_union(sources, PortSourcesOf(op));
    }
    for (const auto& [op, library] : build_.originals) {
      const std::set<std::string> own = SourcesToRun(manifest_, *op);
      if (!library.error.empty()) llvm::set_union(sources, own);
    }
    for (const auto& [op, library] : build_.originals) {
      if (library.error.empty())
        llvm::set_subtract(sources, SourcesToRun(manifest_, *op));
    }
    llvm::set_subtract(sources, kept_sources_);
    return sources;
  }

  // False if no operator that is still built is to blame.
  bool BlameOperators(const std::vector<std::string>& failures) {
    bool blamed = false;
    for (auto& [op, library] : build_.originals)
      blamed |= library.error.empty() && Blame(*op, failures, &library);
    return blamed;
  }

  // False if none of the failures is of the operator's sources.
  bool Blame(const ManifestOperator& op,
             const std::vector<std::string>& failures, Library* library) const {
    for (const std::string& source : SourcesToRun(manifest_, op)) {
      const std::string failure = FailureOf(source, failures);
      if (failure.empty()) continue;
      library->error =
          StrCat("against Paddle ", paddle_.version, ": ", FirstError(failure));
      library->log =
          work_ / StrCat("port_", PortablePath(op.result.name), ".log");
      WriteFile(library->log, failure);
      return true;
    }
    return false;
  }

  void Finish(unsigned jobs) {
    if (backend_ == Backend::kCpu &&
        llvm::any_of(llvm::make_first_range(build_.originals),
                     std::mem_fn(&ManifestOperator::IsEmulatedInPackage)))
      BuildEmulated(jobs);
    Install(build_.port.path.parent_path());
  }

  void BuildEmulated(unsigned jobs) {
    // Ninja keeps a library whose sources no longer compile.
    for (const fs::path& earlier : LibrariesIn(work_ / "build")) {
      if (StringRef(earlier.filename().string()).starts_with("libemulated_"))
        fs::remove(earlier);
    }
    const fs::path log = work_ / "emulated.log";
    BuildWithProgress(NinjaCommand(work_, jobs, {"emulated"}), log);
    const std::vector<std::string> failures = FailedSteps(log);
    for (auto& [op, library] : build_.originals) {
      if (library.error.empty() && !HasEmulatedKernels(*op) &&
          !Blame(*op, failures, &library))
        library = {library.path, FirstError(ReadFile(log)), log};
    }
  }

  // Those that it needs: its own, and those of its forward operators.
  bool HasEmulatedKernels(const ManifestOperator& op) const {
    return llvm::all_of(manifest_.operators, [&](const ManifestOperator& each) {
      if (!each.IsEmulatedInPackage() || !op.IsOrDerivesFrom(each.result.name))
        return true;
      const bool is_hosted =
          each.result.backends.at(Backend::kGpu).status == Status::kHosted;
      return fs::exists(work_ / "build" /
                        StrCat("libemulated_",
                               is_hosted ? "original_" : "port_",
                               each.result.name, ".so"));
    });
  }

  // As setup.py lays the package out.
  void Install(const fs::path& package) const {
    fs::create_directories(package);
    for (const fs::path& earlier : LibrariesIn(package)) {
      if (!fs::exists(work_ / "build" / earlier.filename()))
        fs::remove(earlier);
    }
    for (const fs::path& built : LibrariesIn(work_ / "build"))
      WriteFile(package / built.filename(), ReadFile(built));
    WriteFile(package / "built_for.txt", paddle_.version);
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder_ / kPackageFolder / "python")) {
      if (entry.is_regular_file())
        WriteFile(package / entry.path().filename(), ReadFile(entry.path()));
    }
  }

  const fs::path& folder_;
  const Manifest& manifest_;
  const PaddleInstall& paddle_;
  Backend backend_;
  fs::path work_;
  std::vector<std::string> configure_;
  std::set<std::string> kept_sources_;
  DualBuild& build_;
};

}  // namespace

void BuildPackage(const fs::path& folder, const Manifest& manifest,
                  const PaddleInstall& paddle, Backend backend, unsigned jobs,
                  const std::vector<const ManifestOperator*>& kept,
                  DualBuild* build) {
  PackageBuilder builder(folder, manifest, paddle, backend, build);
  for (const ManifestOperator* op : kept) builder.Keep(*op);
  builder.Run(jobs);
}

Library BuildWholePackage(const fs::path& folder, const Manifest& manifest,
                          const PaddleInstall& paddle, unsigned jobs) {
  const BuildLock lock(folder);
  DualBuild build;
  for (const ManifestOperator& op : manifest.operators) build.originals[&op];
  BuildPackage(folder, manifest, paddle, Backend::kCpu, jobs, {}, &build);
  for (const auto& [op, library] : build.originals) {
    if (!library.error.empty() && !op->IsEmulatedInPackage()) return library;
  }
  return build.port;
}

}  // namespace fluid2phi
