#include "frontend/parser.h"

#include "api/headers.h"
#include "base/cuda_headers.h"
#include "base/processes.h"
#include "base/runtime_paths.h"
#include "base/serialize.h"
#include "frontend/compile_database.h"
#include "frontend/dialect.h"

namespace fluid2phi {
namespace {

// Paddle's build is a release unless told otherwise, and some of its asserts do
// not compile.
const Flags kForkDefines = {"FLUID2PHI_FORK", "NDEBUG"};

// A parse allocates much and frees nothing. Large pages spare it a quarter of
// its time, which goes into page faults.
constexpr char kMallocTuning[] =
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:"
    "glibc.malloc.mmap_threshold=0x2000000";

// For the keys of the cache. It changes when NVIDIA's headers do.
std::string HeadersKeyOf(Backend backend) {
  if (backend == Backend::kCpu) return NameOf(backend);
  static const std::string key = [] {
    std::string stamps = NameOf(Backend::kGpu);
    for (const std::string& folder : NvidiaIncludeDirs())
      stamps += folder + StatusOf(folder);
    return stamps;
  }();
  return key;
}

// A parse does not record which system headers it read or missed.
std::set<std::string> LibraryFoldersOf(const CompileSettings& settings) {
  std::set<std::string> folders;
  for (const Flags& flags : llvm::make_second_range(settings.file_flags)) {
    for (StringRef flag : flags) {
      if (flag.consume_front("-isystem") || flag.consume_front("-idirafter"))
        folders.insert(flag.str());
    }
  }
  return folders;
}

// What a precompiled header must have in common with the files that use it.
Flags LanguageOf(Flags flags) {
  llvm::erase_if(flags, [](StringRef flag) {
    return IsMacroFlag(flag) || !PathOptionOf(flag).empty();
  });
  return flags;
}

UnitFacts GaveUp(const std::string& source, Backend backend,
                 const std::string& reason) {
  return {
      source, backend, {{source, 1, 1, reason, {}, ParseError::Kind::kGaveUp}}};
}

// A generated file is gone when the user reads this, so the line is quoted.
std::string WithItsLine(const ParseError& error) {
  if (error.file.empty()) return error.message;
  const std::string text = ReadFile(error.file);
  llvm::SmallVector<StringRef> lines;
  StringRef(text).split(lines, '\n');
  return StrCat(
      error.message, ", at `",
      error.line <= lines.size() ? lines[error.line - 1].trim().str() : "",
      "`");
}

// The request, asking for what `common` does.
ParseRequest Asking(const ParseRequest& common, ParseRequest request) {
  request.wanted = common.wanted;
  request.rules = common.rules;
  request.overlay = common.overlay;
  return request;
}

// By real path, a file in `folder` that has the planned text.
std::map<std::string, std::string> WriteOverlay(const Texts& planned,
                                                const fs::path& folder) {
  std::map<std::string, std::string> overlay;
  for (const auto& [path, text] : planned) {
    const std::string stand_in = folder / std::to_string(overlay.size());
    WriteFile(stand_in, text);
    overlay[path] = stand_in;
  }
  return overlay;
}

}  // namespace

std::vector<std::string> LanguageFlags(Backend backend) {
  std::vector<std::string> flags = {
      "-std=gnu++17", "-w", "-resource-dir", kClangResourceDir, "-isystem",
      kEigenIncludeDir, "-DGLOG_CUSTOM_PREFIX_SUPPORT",
      StrCat("-D", kOpenBlasMacro),
      // Old operators were built with GCC and nvcc, which accept what Clang has
      // made errors. -w leaves those on, and this turns them all off.
      "-Wno-everything", "-fgnu-keywords", "-ftemplate-depth=1024",
      "-fbracket-depth=1024"};
  if (fs::exists(BundledIncludeDir()))
    llvm::append_values(flags, "-isystem", BundledIncludeDir());
  if (backend == Backend::kCpu) {
    flags.emplace_back("-xc++");
  } else {
    llvm::append_values(
        flags, "-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib",
        "--cuda-path=/nonexistent",
        // Clang's own headers, without its CUDA wrappers for
        // the standard library.
        "-nobuiltininc", "-idirafter", kClangResourceDir + "/include",
        "-Xclang", "-fcuda-allow-variadic-functions", "-DPADDLE_WITH_CUDA");
    for (const std::string& folder : NvidiaIncludeDirs())
      llvm::append_values(flags, "-isystem", folder);
    if (!NvidiaIncludeDirs().empty())
      flags.emplace_back("-DFLUID2PHI_NVIDIA_HEADERS");
    // Last, for the libraries that are not installed.
    llvm::append_values(flags, "-isystem", kCudaStubDir);
  }
  return flags;
}

struct Parser::Job {
  Source source;
  std::string key;
  std::string why_unread;
  bool uses_fluid = false;
  bool reaches_preamble = false;
  // The parse includes these before the source.
  std::set<std::string> more_headers;
  ForkBuild::Preamble fork_preamble;
};

Parser::Parser(ParseLimits limits, SourceTree* tree)
    : limits_(limits),
      tree_(*tree),
      cache_(limits.use_cache, LibraryFoldersOf(tree->settings())),
      include_path_(tree->settings().IncludePath(links_.path())) {
  llvm::append_range(include_path_, FallbackIncludeDirs());
  if (tree->fork()) fork_build_.emplace(tree, cache_);
  if (!tree->fork() && tree->options().borrows_phi) {
    lender_ = tree->ForkAround();
    lender_.only_lends_phi = static_cast<bool>(lender_);
  }
}

bool Parser::ReachesPreamble(const std::string& path) {
  return tree_.files().Reach(path).count(
             tree_.fork()
                 ? tree_.fork().PathOf(kOpRegistryHeader)
                 : kLegacyIncludeDir + "paddle/fluid/framework/operator.h") > 0;
}

ParseRequest Parser::RequestFor(const Source& source,
                                const std::vector<std::string>& include_path,
                                const Flags& flags,
                                const std::string& precompiled) const {
  ParseRequest request{source.path, source.backend,
                       LanguageFlags(source.backend)};
  request.memory_bytes = uint64_t{limits_.megabytes} * 1000 * 1000;
  for (const std::string& folder : include_path)
    request.flags.push_back("-I" + folder);
  llvm::append_range(request.flags, ParseFlagsOf(flags));
  for (const std::string& define : tree_.settings().defines)
    request.flags.push_back("-D" + define);
  for (const std::string& define :
       tree_.fork() ? kForkDefines : DefinesOfDialect(tree_.settings().dialect))
    request.flags.push_back("-D" + define);
  if (!precompiled.empty()) {
    // The cache key has already shown that it is up to date.
    llvm::append_values(request.flags, "-include-pch", precompiled, "-Xclang",
                        "-fno-validate-pch");
  } else if (source.backend == Backend::kGpu) {
    llvm::append_values(request.flags, "-include", kCudaStubDir + "prelude.h");
  }
  return request;
}

UnitFacts Parser::RunWorker(const ParseRequest& request) const {
  const ScratchFolder scratch;
  WriteFile(scratch.path() / "request", Serialize(request));
  // The limits are for the user's files.
  const unsigned seconds = request.precompile_to.empty() ? limits_.seconds : 0;
  const auto start = std::chrono::steady_clock::now();
  UnitFacts unit;
  const int status =
      RunProcess({"env", kMallocTuning, kParserExecutable,
                  scratch.path() / "request", scratch.path() / "result"},
                 scratch.path() / "log", seconds);
  if (status == 0 && Deserialize(ReadFile(scratch.path() / "result"), &unit))
    return unit;
  const std::string log = ReadFile(scratch.path() / "log");

  const bool is_late =
      seconds > 0 &&
      std::chrono::steady_clock::now() - start >= std::chrono::seconds(seconds);
  return GaveUp(
      request.source, request.backend,
      status == kOutOfMemoryStatus ? StrCat("the parser needs more than ",
                                            limits_.megabytes, " MB (--memory)")
      : is_late ? StrCat("the parser takes more than ", seconds,
                         " seconds (--timeout)")
                : StrCat("the parser crashed", log.empty() ? "" : ": ",
                         StringRef(log).split('\n').first.str()));
}

// Empty if it cannot be made, which only costs time.
std::string Parser::Precompiled(ParseRequest header, const std::string& stamp) {
  header.flags.emplace_back("-fpch-instantiate-templates");
  header.memory_bytes = UINT64_MAX;
  const std::string key =
      Serialize(header) + HeadersKeyOf(header.backend) + stamp;
  std::unique_lock lock(precompiled_mutex_);
  Precompilation& known = precompiled_[key];
  lock.unlock();
  std::call_once(known.once, [&] {
    header.precompile_to = cache_.PathOf(key);
    if (cache_.Has(key) || RunWorker(header).errors.empty())
      known.path = header.precompile_to;
  });
  return known.path;
}

// Precompiles only headers that the file includes anyway, so that a missing
// include is still an error.
std::string Parser::PrecompiledFor(const PortSource& file) {
  ParseRequest header =
      RequestFor({"/dev/null", file.source.backend}, {kPhiIncludeDir},
                 LanguageOf(file.flags), "");
  header.wanted.trusts_eigen = true;
  const auto add = [&](StringRef quoted) {
    const bool is_included =
        StringRef(file.text).contains("#include " + quoted.str());
    if (is_included)
      llvm::append_values(header.flags, "-include", quoted.trim('"').str());
    return is_included;
  };
  const bool has_base = add(header::kKernelRegistry) ||
                        add(header::kInferMetaUtils) ||
                        add(header::kDenseTensor);
  return add(header::kEigen) || has_base ? Precompiled(std::move(header)) : "";
}

std::string Parser::PrecompiledFor(const ForkBuild::Preamble& preamble,
                                   Backend backend) {
  if (preamble.header.empty() && backend == Backend::kCpu) return "";
  ParseRequest header =
      RequestFor({"/dev/null", backend}, {}, preamble.flags, "");
  if (!preamble.header.empty())
    llvm::append_values(header.flags, "-include", preamble.header);
  return Precompiled(std::move(header), preamble.stamp);
}

// The user's own headers that their rules would have the source include. A port
// carries what it needs from them, so they must be parsed too.
std::set<std::string> Parser::RuleHeadersOf(const std::string& source) {
  SourceFiles& files = tree_.files();
  std::set<std::string> headers;
  for (const Rule& rule : tree_.rules()) {
    if (rule.built_in ||
        llvm::none_of(files.Reach(source), [&](std::string_view each) {
          return files.HasWord(std::string(each), rule.name());
        }))
      continue;
    for (const StringRef include : rule.includes) {
      const std::string path = files.Resolve(
          source, {include.trim("<>\"").str(), include.front() == '<'});
      if (!path.empty() && !IsRuntimeFile(path) &&
          files.Reach(source).count(path) == 0)
        headers.insert(path);
    }
  }
  return headers;
}

Parser::Job Parser::Prepare(const Source& source, const WantedFacts& wanted,
                            const std::string& common_key,
                            const Texts& planned) {
  SourceFiles& files = tree_.files();
  Job job{source,
          StrCat(common_key, source.path, HeadersKeyOf(source.backend),
                 source.is_strict, source.paddle_switch,
                 Serialize(FlagsOf(tree_.settings().file_flags, source.path))),
          planned.count(source.path) > 0 ? "" : files.WhyUnread(source.path)};
  job.reaches_preamble = ReachesPreamble(source.path);
  if (fork_build_) job.fork_preamble = fork_build_->PreambleFor(source);
  for (const std::string_view each : files.Reach(source.path)) {
    const std::string path(each);
    job.uses_fluid |= IsInside(path, kLegacyIncludeDir);
    if (IsRuntimeFile(path)) continue;
    const auto text = planned.find(path);
    StrAppend(
        &job.key, path,
        text != planned.end() ? ContentHash(text->second) : files.Hash(path));
    if (job.why_unread.empty() && text == planned.end() &&
        !files.WhyUnread(path).empty())
      job.why_unread = "it includes " + path + ": " + files.WhyUnread(path);
  }
  if (!wanted.port_namespace.empty())
    job.more_headers = RuleHeadersOf(source.path);
  // Old code counts on fluid's enforce.h for this one, which ours leaves out.
  if (!fork_build_ && source.paddle_switch == "PADDLE_WITH_NCCL")
    job.more_headers.insert(files.Resolve(
        source.path, {"paddle/fluid/platform/dynload/nccl.h", false}));
  job.more_headers.erase("");
  job.key = Fingerprint(job.key + Serialize(job.more_headers));
  return job;
}

UnitFacts Parser::Answer(const Job& job, const WantedFacts& wanted,
                         const std::map<std::string, std::string>& overlay) {
  const Source& source = job.source;
  if (!job.why_unread.empty())
    return GaveUp(source.path, source.backend, job.why_unread);
  UnitFacts unit;
  const auto is_current = [&overlay](const auto& input) {
    const auto stand_in = overlay.find(input.first);
    const std::string& path =
        stand_in != overlay.end() ? stand_in->second : input.first;
    return fs::exists(path) && ContentHash(ReadFile(path)) == input.second;
  };
  // A header that is included through a macro is not in the key, so its hash is
  // checked.
  if (const auto cached = cache_.Get(job.key);
      cached && Deserialize(*cached, &unit) &&
      llvm::all_of(unit.inputs, is_current))
    return unit;

  ParseRequest common;
  common.wanted = wanted;
  common.rules = tree_.rules();
  common.overlay = overlay;
  unit = fork_build_ ? ParseInFork(job, common) : ParseOnRuntime(job, common);
  if (unit.errors.empty() || !unit.errors.front().gave_up())
    cache_.Put(job.key, Serialize(unit));
  return unit;
}

UnitFacts Parser::ParseInFork(const Job& job, const ParseRequest& common) {
  const Source& source = job.source;
  const std::string precompiled =
      source.is_strict ? "" : PrecompiledFor(job.fork_preamble, source.backend);
  // One try has shown that for all files.
  if (!source.paddle_switch.empty() && !source.is_strict &&
      precompiled.empty() && !job.fork_preamble.header.empty())
    return GaveUp(source.path, source.backend,
                  "the framework does not parse with " + source.paddle_switch);
  ParseRequest request = Asking(
      common,
      RequestFor(source, {}, fork_build_->FlagsFor(source), precompiled));
  request.fork = tree_.fork();
  return RunWorker(request);
}

UnitFacts Parser::ParseOnRuntime(const Job& job, const ParseRequest& common) {
  const Source& source = job.source;
  const Flags& flags = FlagsOf(tree_.settings().file_flags, source.path);
  const auto parse = [&](const std::string& precompiled) {
    ParseRequest request = Asking(
        common, RequestFor(source, RuntimeIncludeDirs(), flags, precompiled));
    for (const std::string& folder : include_path_)
      request.flags.push_back("-I" + folder);
    for (const std::string& header : job.more_headers)
      llvm::append_values(request.flags, "-include", header);
    if (!source.paddle_switch.empty())
      request.flags.push_back("-D" + source.paddle_switch);
    request.fork = lender_;
    return RunWorker(request);
  };
  const bool is_precompiled =
      !source.is_strict && (job.uses_fluid || source.backend == Backend::kGpu);
  UnitFacts unit = parse(
      is_precompiled
          ? Precompiled(RequestFor({kPreamble, source.backend},
                                   RuntimeIncludeDirs(), LanguageOf(flags), ""))
          : "");
  // The file may use, for something else, a name from a header that it does not
  // include.
  if (is_precompiled && !job.reaches_preamble && !unit.errors.empty() &&
      unit.errors.front().kind == ParseError::Kind::kCollision)
    unit = parse("");
  return unit;
}

void Parser::RequireUnchanged(const UnitFacts& unit, const Texts& planned) {
  for (const auto& [path, hash] : unit.inputs) {
    if (planned.count(path) == 0 && tree_.files().Hash(path) != hash &&
        tree_.files().WhyUnread(path).empty())
      throw CannotRun(DisplayPath(path) +
                      " changed while it was being read; nothing was written");
  }
}

void Parser::Parse(const std::string& step, const std::vector<Source>& sources,
                   const WantedFacts& wanted,
                   const std::function<void(UnitFacts)>& take, Texts planned) {
  for (const std::string& path : llvm::make_first_range(tree_.files().mended()))
    planned.try_emplace(path, tree_.files().Bytes(path));
  const ScratchFolder scratch;
  const auto overlay = WriteOverlay(planned, scratch.path());
  // Each job's key has its own flags.
  CompileSettings settings = tree_.settings();
  settings.file_flags.clear();
  std::string common_key = Serialize(wanted) + Serialize(settings) +
                           Serialize(tree_.rules()) + Serialize(tree_.fork()) +
                           Serialize(lender_);
  if (fork_build_) common_key += Serialize(fork_build_->FlagsFor({}));
  for (const auto& [path, text] : planned) {
    if (!fs::exists(path)) common_key += path + text;
  }
  common_key = Fingerprint(common_key);
  std::vector<Job> jobs;
  jobs.reserve(sources.size());
  for (const Source& source : sources)
    jobs.push_back(Prepare(source, wanted, common_key, planned));

  std::mutex mutex;
  std::map<size_t, UnitFacts> waiting;
  size_t next = 0;
  // A job for the GPU starts early, so that the others need not all wait for
  // its precompiled header.
  const size_t first_gpu = llvm::find_if(sources,
                                         [](const Source& each) {
                                           return each.backend == Backend::kGpu;
                                         }) -
                           sources.begin();
  RunInParallel(step, jobs.size(), limits_.jobs, [&](size_t turn) {
    const size_t index = first_gpu == jobs.size() || turn > first_gpu ? turn
                         : turn == 0 ? first_gpu
                                     : turn - 1;
    UnitFacts unit = Answer(jobs[index], wanted, overlay);
    const std::lock_guard lock(mutex);
    waiting.emplace(index, std::move(unit));
    while (auto ready = waiting.extract(next)) {
      ++next;
      UnitFacts& facts = ready.mapped();
      RequireUnchanged(facts, planned);
      facts.flags = FlagsOf(tree_.settings().file_flags, facts.source);
      facts.flag_conflict = tree_.FlagConflict(facts.source);
      facts.paddle_switch = sources[next - 1].paddle_switch;
      take(std::move(facts));
    }
    return fs::path(sources[index].path).filename().string();
  });
}

std::vector<UnitFacts> Parser::ParseAgainstPaddle(
    const std::vector<Source>& sources, const std::string& headers,
    const Texts& planned) {
  const ScratchFolder scratch;
  const auto overlay = WriteOverlay(planned, scratch.path());
  std::vector<UnitFacts> units(sources.size());
  RunInParallel(
      planned.empty() ? "parse" : "check", sources.size(), limits_.jobs,
      [&](size_t index) {
        const Source& source = sources[index];
        ParseRequest request =
            RequestFor(source, tree_.settings().include_dirs,
                       FlagsOf(tree_.settings().file_flags, source.path), "");
        llvm::append_values(request.flags, "-isystem", kExtensionApiDir,
                            "-isystem", headers, "-DPADDLE_WITH_CUSTOM_KERNEL");
        request.wanted.old_api_uses = true;
        request.overlay = overlay;
        units[index] = RunWorker(request);
        return fs::path(source.path).filename().string();
      });
  for (const UnitFacts& unit : units) RequireUnchanged(unit, planned);
  return units;
}

UnitFacts Parser::LookUpInFork(Backend backend,
                               const std::set<std::string>& headers,
                               const std::set<std::string>& names) {
  const Source registry{tree_.fork().PathOf(kOpRegistryHeader), backend};
  ParseRequest request =
      RequestFor({"/dev/null", backend}, {}, fork_build_->FlagsFor(registry),
                 PrecompiledFor(fork_build_->PreambleFor(registry), backend));
  llvm::append_values(request.flags, "-include", registry.path);
  for (const std::string& header : headers)
    llvm::append_values(request.flags, "-include", header);
  request.wanted.names = {names.begin(), names.end()};
  request.fork = tree_.fork();
  return RunWorker(request);
}

std::vector<std::string> Parser::CheckPort(
    const std::vector<PortSource>& sources) {
  const auto first_error = [this](const PortSource& file) {
    if (fork_build_) {
      ParseRequest request = RequestFor(
          file.source, {file.source.root},
          fork_build_->FlagsForNew(file.flags, file.source.backend), "");
      // As in the check of edited files, bodies in system headers are skipped.
      request.wanted.bindings = true;
      request.fork = tree_.fork();
      const std::vector<ParseError> errors = RunWorker(request).errors;
      return errors.empty() ? "" : WithItsLine(errors.front());
    }
    const std::string key = StrCat(
        "check", Serialize(tree_.settings().defines), Serialize(file.flags),
        HeadersKeyOf(file.source.backend), file.text);
    if (std::optional<std::string> cached = cache_.Get(key)) return *cached;
    ParseRequest request =
        RequestFor(file.source, {file.source.root, kPhiIncludeDir}, file.flags,
                   PrecompiledFor(file));
    request.wanted.trusts_eigen = true;
    const std::vector<ParseError> errors = RunWorker(request).errors;
    std::string error = errors.empty() ? "" : WithItsLine(errors.front());
    if (errors.empty() || !errors.front().gave_up()) cache_.Put(key, error);
    return error;
  };
  std::vector<std::string> errors(sources.size());
  RunInParallel("check", sources.size(), limits_.jobs, [&](size_t index) {
    errors[index] = first_error(sources[index]);
    return fs::path(sources[index].source.path).filename().string();
  });
  return errors;
}

}  // namespace fluid2phi
