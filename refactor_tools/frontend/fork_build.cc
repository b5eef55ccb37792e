#include "frontend/fork_build.h"

#include "base/processes.h"
#include "base/runtime_paths.h"
#include "base/serialize.h"
#include "frontend/compile_database.h"
#include "frontend/fork_api.h"

namespace fluid2phi {
namespace {

// Returns the folder with the headers of the tree's API and of its .proto
// files. One that protoc cannot make is reported by the parse that misses it.
fs::path GenerateHeaders(const Fork& fork, const Cache& cache,
                         SourceFiles* files) {
  const std::string protoc = FindProgram("protoc");
  std::set<fs::path> protos;
  ForEachFile(fork.PathOf("paddle"), [&](const fs::path& path) {
    if (path.extension() == ".proto" && !protoc.empty()) protos.insert(path);
  });
  const std::map<std::string, std::string> api = GeneratedApiHeaders(fork);
  std::string key = "generated " + Serialize(api);
  for (const fs::path& path : protos)
    StrAppend(&key, path.string(), files->Hash(path));
  // Precompiled headers name these files, so they stay in the cache with them.
  fs::path folder = cache.PathOf(key);
  if (cache.Has(key)) return folder;

  const ScratchFolder scratch;
  const fs::path draft =
      StrCat(folder.string(), ".", scratch.path().filename().string());
  for (const auto& [name, text] : api) WriteFile(draft / name, text);
  for (const fs::path& path : protos) {
    // Imports are relative to the file before Paddle 2.5, and then to the top.
    RunProcess({protoc, "-I" + fork.root, "-I" + path.parent_path().string(),
                "--cpp_out=" + draft.string(), path},
               scratch.path() / "log", /*seconds=*/0);
  }
  std::error_code another_run_was_first;
  fs::rename(draft, folder, another_run_was_first);
  fs::remove_all(draft);
  return folder;
}

}  // namespace

ForkBuild::ForkBuild(SourceTree* tree, const Cache& cache) : tree_(*tree) {
  const Fork& fork = tree->fork();
  SourceFiles& files = tree->files();
  is_cpp14_ = StringRef(files.Bytes(fork.PathOf("cmake/flags.cmake")))
                  .contains("-std=c++14");
  // operators/ has a math.h, which must not be taken for the system's.
  for (const std::string& folder : tree->settings().include_dirs)
    supplied_.push_back(
        (IsInside(folder, fork.PathOf("paddle")) ? "-iquote" : "-I") + folder);
  llvm::append_values(
      supplied_, "-isystem" + GenerateHeaders(fork, cache, &files).string(),
      "-idirafter" + kForkHeaderDir, "-idirafter" + kToolkitShimDir);
  for (const std::string& name :
       {std::string(kOpRegistryHeader),
        fork.HeaderFor("paddle/phi/core/kernel_registry.h"),
        fork.HeaderFor("paddle/phi/core/dense_tensor.h")}) {
    const std::string header = fork.PathOf(name);
    if (name.empty() || tree->ReachesEditable(header)) continue;
    std::string stamp;
    for (const std::string_view each : files.Reach(header))
      stamp += StatusOf(each);
    preambles_.emplace_back(header, Fingerprint(stamp));
  }
}

Flags ForkBuild::FlagsFor(const Source& source) const {
  Flags flags = FlagsOf(tree_.settings().file_flags, source.path);
  if (!source.paddle_switch.empty())
    flags.push_back("-D" + source.paddle_switch);
  llvm::append_range(flags, supplied_);
  return flags;
}

Flags ForkBuild::FlagsForNew(Flags flags, Backend backend) const {
  llvm::append_range(flags, supplied_);
  // Today's CUDA headers need C++17.
  if (is_cpp14_ && backend == Backend::kCpu) flags.emplace_back("-std=gnu++14");
  return flags;
}

bool ForkBuild::Reads(const std::string& header, StringRef macro) {
  const auto [entry, is_new] = reads_.try_emplace({header, macro.str()});
  if (is_new) {
    SourceFiles& files = tree_.files();
    entry->second =
        llvm::any_of(files.Reach(header), [&](std::string_view each) {
          return files.HasWord(std::string(each), macro);
        });
  }
  return entry->second;
}

ForkBuild::Preamble ForkBuild::PreambleFor(const Source& source) {
  Preamble preamble{"", FlagsFor(source)};
  for (const auto& [header, stamp] : preambles_) {
    if (tree_.files().Reach(source.path).count(header) == 0) continue;
    preamble.header = header;
    preamble.stamp = stamp;
    break;
  }
  // A build gives each target macros of its own, such as NAME_EXPORTS.
  llvm::erase_if(preamble.flags, [&](StringRef flag) {
    return IsMacroFlag(flag) &&
           (preamble.header.empty() || !Reads(preamble.header, MacroOf(flag)));
  });
  return preamble;
}

}  // namespace fluid2phi
