#include "frontend/source_tree.h"

#include <fnmatch.h>

#include <cctype>

#include "base/files.h"
#include "base/runtime_paths.h"
#include "base/source_text.h"
#include "frontend/compile_database.h"
#include "frontend/dialect.h"
#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

// Null for a file that is ported. `relative` starts below the folder that was
// given.
const char* ReasonToSkip(const fs::path& relative) {
  static const llvm::Regex backend(
      "(^|/|_)(npu|xpu|mlu|mkldnn|onednn|hip)[./_]");
  if (IsTest(relative)) return "it is a test";
  return backend.match(relative.string())
             ? "it is for a backend that is not ported"
             : nullptr;
}

bool IsRuntimeHeader(StringRef name) {
  return llvm::any_of(RuntimeIncludeDirs(), [name](const std::string& folder) {
    return fs::exists(fs::path(folder) / name.str());
  });
}

void AddOnce(std::vector<std::string>* list, const std::string& value) {
  if (!llvm::is_contained(*list, value)) list->push_back(value);
}

// Whether the word is the first argument of a macro.
bool IsGivenToMacro(const std::string& file, const std::string& word,
                    SourceFiles* files) {
  if (!files->HasWord(file, word)) return false;
  const SourceText& text = files->Text(file);
  return llvm::any_of(text.Tokens(), [&](const Token& token) {
    if (text.Text(token) != word) return false;
    const Range open = text.TokenBefore(token.range.begin);
    const StringRef macro = text.WordBefore(open.begin);
    // A macro may be given another one, under any name.
    const bool is_in_definition =
        text.Text(text.Directive(token.range.begin)).front() == '#';
    return text.Text(open) == "(" &&
           (macro.upper() == macro || macro.contains("macro") ||
            is_in_definition) &&
           !macro.starts_with("USE_");
  });
}

std::string WordOf(const std::string& entity) {
  std::string word = entity.substr(entity.rfind(':') + 1);
  // Of `operator<`, only the first half is a word.
  word.erase(
      llvm::find_if(word,
                    [](char c) {
                      return std::ispunct(static_cast<unsigned char>(c)) != 0 &&
                             c != '_';
                    }),
      word.end());
  return word;
}

std::string ExistingFolder(const std::string& path, const char* flag) {
  if (!fs::is_directory(path))
    throw CannotRun(std::string(flag) + " " + path + ": no such folder");
  return fs::canonical(path).string();
}

}  // namespace

SourceTree::SourceTree(TreeOptions options)
    : options_(std::move(options)),
      rules_(LoadRules(options_.rule_files)),
      fork_(options_.prefers_own_headers ? FindFork(options_.paths) : Fork()),
      files_(settings_, fork_) {
  const CompileOptions& compile = options_.compile;
  for (const std::string& path : options_.paths) {
    const fs::path real = fs::canonical(path);
    roots_.push_back(real.string());
    if (fs::is_directory(real)) {
      AddFolder(real);
    } else {
      const bool is_known =
          fs::is_regular_file(real) &&
          (IsSource(path) || IsHeader(path) || real.extension() == ".py");
      AddFile(real, is_known ? nullptr : "it is not a C++ or CUDA source file");
    }
  }
  for (auto& [path, input] : inputs_) {
    if (!input.is_ignored && !IsGiven(path))
      input = {"it is a link to a file outside the given paths", false,
               input.skipped.empty()};
    if (IsSource(path) && (input.skipped.empty() || input.is_linked))
      sources_.insert(path);
  }
  for (const std::string& folder : compile.include_dirs)
    AddOnce(&settings_.include_dirs, ExistingFolder(folder, "-I"));
  if (const Fork fork = ForkAround())
    AddOnce(&settings_.include_dirs, fork.root);
  settings_.defines = compile.defines;
  for (const std::string& library : compile.libraries) {
    settings_.libraries.push_back(fs::is_regular_file(library)
                                      ? fs::canonical(library).string()
                                      : library);
  }
  if (!options_.build_dir.empty()) AddFromDatabase();
  if (!options_.compiler_flags.empty()) AddCompilerFlags();
  std::set<fs::path> seen;
  for (const auto& [path, input] : inputs_) {
    if (!input.is_ignored) FindIncludeRoots(path, &seen);
  }
  settings_.dialect =
      compile.dialect
          ? *compile.dialect
          : DetectDialect({seen.begin(), seen.end()}, settings_, &files_);
  if (fork_) SetAsideFramework();
}

Fork SourceTree::ForkAround() const {
  for (const std::string& path : options_.paths) {
    if (Fork fork = FindFork({path})) return fork;
  }
  return {};
}

void SourceTree::SetAsideFramework() {
  for (const std::string_view header :
       files_.Reach(fork_.PathOf(kOpRegistryHeader))) {
    if (IsInside(header, fork_.PathOf(kOperatorsPrefix)))
      fork_.registry_headers.emplace(header);
  }
  for (auto& [path, input] : inputs_) {
    if (fork_.IsCore(path)) input.skipped = "it is part of the framework";
  }
}

void SourceTree::AddFromDatabase() {
  const std::vector<std::string> given_dirs = settings_.include_dirs;
  std::map<std::string, Flags>& file_flags = settings_.file_flags;
  commands_ = ReadCompileDatabase(ExistingFolder(options_.build_dir, "-p"));
  std::optional<Flags> common;
  for (auto& [file, commands] : commands_) {
    for (Flags& each : commands) DropSwitches(static_cast<bool>(fork_), &each);
    Flags& flags = file_flags[file];
    for (const std::string& folder : given_dirs) flags.push_back("-I" + folder);
    llvm::append_range(flags, commands.front());
    Overrule(settings_.defines, &flags);
    if (inputs_.count(file) == 0) continue;
    for (StringRef flag : flags) {
      if (flag.consume_front("-I") || flag.consume_front("-iquote"))
        AddOnce(&settings_.include_dirs, flag.str());
    }
    if (!common) common = flags;
    llvm::erase_if(*common, [&flags](const std::string& flag) {
      return !llvm::is_contained(flags, flag);
    });
  }
  if (common) file_flags[""] = *common;
}

void SourceTree::AddCompilerFlags() {
  Flags added = ReadCompilerFlags(options_.compiler_flags);
  DropSwitches(static_cast<bool>(fork_), &added);
  Overrule(settings_.defines, &added);
  std::vector<std::string> macros;
  for (StringRef flag : added) {
    if (IsMacroFlag(flag)) macros.push_back(MacroOf(flag).str());
    if (flag.consume_front("-I") || flag.consume_front("-iquote"))
      AddOnce(&settings_.include_dirs, flag.str());
  }
  const auto add_to = [&](Flags* flags) {
    Overrule(macros, flags);
    llvm::append_range(*flags, added);
  };
  settings_.file_flags.try_emplace("");
  for (auto& [file, flags] : settings_.file_flags) add_to(&flags);
  for (auto& [file, commands] : commands_) {
    for (Flags& flags : commands) add_to(&flags);
  }
}

// A macro only counts if code that the file reaches spells it.
bool SourceTree::BearsOn(const std::string& flag, const std::string& file) {
  if (!IsMacroFlag(flag)) return !CodeFlagsOf({flag}).empty();
  return llvm::any_of(files_.Reach(file), [&](std::string_view each) {
    const std::string path(each);
    return !IsRuntimeFile(path) && files_.HasWord(path, MacroOf(flag));
  });
}

std::string SourceTree::FlagConflict(const std::string& file) {
  const Flags& own = FlagsOf(settings_.file_flags, file);
  if (const auto flag = llvm::find_if(own, BreaksRuntime); flag != own.end())
    return "it is compiled with " + *flag +
           ", which lays types out otherwise than phi does; use attributes on "
           "the types that need it, and drop the flag";
  const auto listed = commands_.find(file);
  std::vector<Flags> rivals;
  for (const auto& [path, commands] : commands_) {
    if (listed != commands_.end() ? path == file : inputs_.count(path) > 0)
      llvm::append_range(rivals, commands);
  }
  for (Flags& rival : rivals) {
    Overrule(settings_.defines, &rival);
    for (const std::string& flag :
         llvm::concat<const std::string>(own, rival)) {
      if (llvm::is_contained(own, flag) == llvm::is_contained(rival, flag) ||
          !BearsOn(flag, file))
        continue;
      return listed != commands_.end()
                 ? "compile_commands.json compiles it both with and without " +
                       flag + "; keep one of its commands there, or give -D"
                 : "compile_commands.json does not list it, and has " + flag +
                       " for only some of the other files; add it to the "
                       "build, or give -D";
    }
  }
  return "";
}

bool SourceTree::IsExcluded(const std::string& path) const {
  return llvm::any_of(options_.excluded, [&path](const std::string& pattern) {
    return fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
  });
}

void SourceTree::AddFile(const fs::path& real, const char* reason_to_ignore) {
  if (reason_to_ignore == nullptr && IsExcluded(real))
    reason_to_ignore = "the settings exclude it";
  if (reason_to_ignore != nullptr) {
    inputs_[real] = {reason_to_ignore, true};
  } else if (real.extension() == ".py") {
    python_files_.insert(real);
  } else {
    inputs_[real] = {};
  }
}

void SourceTree::AddFolder(const fs::path& folder) {
  ForEachFile(folder, [&](const fs::path& path) {
    if (!IsSource(path) && !IsHeader(path) && path.extension() != ".py") return;
    const fs::path real = fs::canonical(path);
    if (inputs_.count(real) > 0) return;
    AddFile(real, nullptr);
    const char* reason = ReasonToSkip(path.lexically_relative(folder));
    const auto added = inputs_.find(real);
    if (reason != nullptr && added != inputs_.end() &&
        !added->second.is_ignored)
      added->second.skipped = reason;
  });
}

bool SourceTree::IsGiven(const std::string& path) const {
  return llvm::any_of(roots_, [&path](const std::string& root) {
    return IsInside(path, root);
  });
}

bool SourceTree::IsEditable(const std::string& path) const {
  const auto input = inputs_.find(path);
  return input != inputs_.end() && !input->second.is_ignored && IsGiven(path) &&
         !fork_.IsCore(path);
}

void SourceTree::SetAside(const std::set<std::string>& paths) {
  for (const std::string& path : paths) inputs_.erase(path);
}

bool SourceTree::ReachesEditable(const std::string& path) {
  return llvm::any_of(files_.Reach(path), [this](std::string_view each) {
    return IsEditable(std::string(each));
  });
}

// Nothing marks the top of a project, so this takes the nearest folder that
// looks like one.
fs::path SourceTree::ProjectAround(const fs::path& given) const {
  if (!options_.project.empty()) return options_.project;
  if (fork_) return fork_.PathOf("paddle");
  const fs::path start = fs::is_directory(given) ? given : given.parent_path();
  fs::path project = start;
  for (fs::path folder = start; folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder.filename() == "operators" || fs::exists(folder / ".git"))
      return folder;
    if (llvm::is_contained(settings_.include_dirs, folder.string()))
      project = folder;
  }
  return project;
}

const std::set<std::string>& SourceTree::Neighbours() {
  if (neighbours_) return *neighbours_;
  neighbours_.emplace();
  std::set<fs::path> projects;
  for (const std::string& root : roots_) projects.insert(ProjectAround(root));
  for (const fs::path& project : projects) {
    ForEachFile(project, [this](const fs::path& path) {
      if ((IsSource(path) || IsHeader(path)) && inputs_.count(path) == 0 &&
          !IsExcluded(path))
        neighbours_->insert(fs::canonical(path));
    });
  }
  for (const auto& [path, input] : inputs_) {
    if (input.is_ignored || IsEditable(path)) {
      neighbours_->erase(path);
    } else {
      neighbours_->insert(path);
    }
  }
  return *neighbours_;
}

std::vector<std::string> SourceTree::ProjectFiles() {
  std::vector<std::string> paths(Neighbours().begin(), Neighbours().end());
  for (const auto& [path, input] : inputs_) {
    if (IsEditable(path)) paths.push_back(path);
  }
  return paths;
}

// A quoted include that is not beside its file lies under one of the folders
// above it.
void SourceTree::FindIncludeRoots(const fs::path& file,
                                  std::set<fs::path>* seen) {
  if (!seen->insert(file).second) return;
  for (const IncludeLine& include : IncludeLines(files_.Bytes(file))) {
    if (include.is_angled) continue;
    const StringRef name = include.name;
    const bool is_operators = name.starts_with(kOperatorsPrefix);
    const bool is_helper =
        name.starts_with("paddle/phi/kernels/funcs/") && !IsRuntimeHeader(name);
    if (name.starts_with("paddle/") && !is_operators && !is_helper) continue;
    const auto try_file = [&](const fs::path& candidate) {
      std::error_code unreadable;
      if (!fs::is_regular_file(candidate, unreadable)) return false;
      FindIncludeRoots(fs::canonical(candidate), seen);
      return true;
    };
    const auto search_above = [&](StringRef relative,
                                  std::vector<std::string>* roots) {
      for (fs::path folder = file.parent_path(); folder.has_relative_path();
           folder = folder.parent_path()) {
        if (!try_file(folder / relative.str())) continue;
        AddOnce(roots, folder.string());
        return true;
      }
      return false;
    };
    if (try_file(file.parent_path() / name.str())) continue;
    const std::vector<std::string> known = settings_.include_dirs;
    if (llvm::any_of(known, [&](const std::string& root) {
          return try_file(fs::path(root) / name.str());
        }))
      continue;
    if (!search_above(name, &settings_.include_dirs) && is_operators) {
      search_above(name.drop_front(kOperatorsPrefix.size()),
                   &settings_.operator_dirs);
    }
  }
}

// A macro may paste a gradient's name together, or list operators in the file's
// header.
bool SourceTree::MayRegister(const fs::path& file, const std::string& op) {
  const std::string name = op.substr(0, op.find("_grad"));
  return IsGivenToMacro(file, op, &files_) ||
         IsGivenToMacro(file, name, &files_) ||
         IsGivenToMacro(file, name + "_grad", &files_) ||
         llvm::any_of(files_.Reach(file), [&](const fs::path& header) {
           return header.parent_path() / header.stem() ==
                      file.parent_path() / file.stem() &&
                  IsGivenToMacro(header, name, &files_);
         });
}

std::set<std::string> SourceTree::RegisteringSources(const std::string& op) {
  std::set<std::string> found;
  for (const std::string& file : sources_) {
    if (MayRegister(file, op)) found.insert(file);
  }
  if (!found.empty()) return found;
  // Then a macro of any header may hold the name.
  for (const std::string& file : sources_) {
    if (llvm::any_of(files_.Reach(file), [&](const fs::path& header) {
          return IsEditable(header) && IsGivenToMacro(header, op, &files_);
        }))
      found.insert(file);
  }
  return found;
}

std::vector<Source> SourceTree::OperatorSources(
    const std::vector<std::string>& operators, bool with_gpu) {
  std::set<std::string> chosen =
      operators.empty() ? sources_ : std::set<std::string>();
  for (const std::string& op : operators) chosen.merge(RegisteringSources(op));
  std::vector<Source> sources;
  for (const std::string& file : chosen) {
    const bool is_cuda = IsCuda(file);
    if (!is_cuda) sources.push_back({file, Backend::kCpu});
    if (with_gpu && (is_cuda || files_.MayRegisterGpuKernel(file)))
      sources.push_back({file, Backend::kGpu});
  }
  return sources;
}

std::vector<Source> SourceTree::PossibleDefiners(const std::string& entity,
                                                 const std::string& header,
                                                 Backend backend) {
  const fs::path home = fs::path(header).parent_path();
  std::set<std::string> pool = sources_;
  for (const fs::directory_entry& entry : fs::directory_iterator(home)) {
    if (entry.is_regular_file() && IsSource(entry.path()) &&
        ReasonToSkip(entry.path().filename()) == nullptr) {
      pool.insert(fs::canonical(entry.path()).string());
    }
  }
  const std::string word = WordOf(entity);
  std::vector<std::pair<int, Source>> ranked;
  for (const fs::path file : pool) {
    const Backend own = IsCuda(file.string()) ? Backend::kGpu : Backend::kCpu;
    if ((own == Backend::kGpu && backend == Backend::kCpu) ||
        !files_.HasWord(file, word))
      continue;
    const int rank = file.stem() == fs::path(header).stem()      ? 0
                     : files_.HasWord(file, "REGISTER_OPERATOR") ? 4
                                                                 : 2;
    ranked.push_back({rank + (own == backend ? 0 : 1), {file.string(), own}});
  }
  llvm::sort(ranked);
  const auto sources = llvm::make_second_range(ranked);
  return {sources.begin(), sources.end()};
}

std::vector<Source> SourceTree::LibraryDefiners(const std::string& entity,
                                                Backend backend) {
  std::vector<Source> sources;
  for (const fs::path& file : fs::directory_iterator(kLegacyLibraryDir)) {
    if (!IsSource(file) || !files_.HasWord(file, WordOf(entity))) continue;
    sources.push_back({file, backend});
    // CUDA code may also call a host function.
    if (backend == Backend::kGpu) sources.push_back({file, Backend::kCpu});
  }
  return sources;
}

}  // namespace fluid2phi
