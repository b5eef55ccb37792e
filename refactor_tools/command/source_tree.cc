#include "command/source_tree.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "command/manifest.h"
#include "facts/diagnostic_ids.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"
#include "text/files.h"
#include "text/source_text.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

constexpr StringRef kOperatorsPrefix = "paddle/fluid/operators/";

bool IsSource(const fs::path& file) {
  return llvm::is_contained({".cc", ".cpp", ".cxx", ".cu"},
                            StringRef(file.extension().c_str()));
}

bool IsHeader(const fs::path& file) {
  return llvm::is_contained({".h", ".hpp", ".hh", ".cuh"},
                            StringRef(file.extension().c_str()));
}

// Null for a file that is ported. `relative` starts below the folder that was
// given.
const char* ReasonToSkip(const fs::path& relative) {
  static const llvm::Regex test("(^|/)(tests?/|test_[^/]*$)|_test\\.[a-z.]+$");
  static const llvm::Regex backend(
      "(^|/|_)(npu|xpu|mlu|mkldnn|onednn|hip)[./_]");
  if (test.match(relative.string())) return "it is a test";
  return backend.match(relative.string())
             ? "it is for a backend that is not ported"
             : nullptr;
}

void AddOnce(std::vector<std::string>* list, const std::string& value) {
  if (!llvm::is_contained(*list, value)) list->push_back(value);
}

// With `given_to_macro`, it only counts as the first argument of a macro.
bool HasWord(const std::string& file, const std::string& word,
             bool given_to_macro = false) {
  const std::string bytes = ReadFile(file);
  if (!StringRef(bytes).contains(word)) return false;
  const SourceText text(bytes);
  return llvm::any_of(text.Tokens(), [&](const Token& token) {
    if (text.Text(token) != word || !given_to_macro)
      return text.Text(token) == word;
    const Range open = text.TokenBefore(token.range.begin);
    const StringRef macro = text.Text(text.TokenBefore(open.begin));
    return text.Text(open) == "(" &&
           (macro.upper() == macro || macro.contains("macro")) &&
           !macro.starts_with("USE_");
  });
}

std::string ExistingFolder(const std::string& path, const char* flag) {
  if (!fs::is_directory(path))
    throw CannotRun(std::string(flag) + " " + path + ": no such folder");
  return fs::canonical(path).string();
}

void AddFromDatabase(const std::string& folder,
                     const std::set<std::string>& files,
                     CompileSettings* settings) {
  std::string error;
  const auto database = clang::tooling::JSONCompilationDatabase::loadFromFile(
      ExistingFolder(folder, "-p") + "/compile_commands.json", error,
      clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw CannotRun("-p " + folder + ": " + error);
  for (const std::string& file : files) {
    for (const clang::tooling::CompileCommand& command :
         database->getCompileCommands(file)) {
      for (size_t i = 0; i + 1 < command.CommandLine.size(); ++i) {
        const StringRef flag = command.CommandLine[i];
        if (!flag.starts_with("-I") && !flag.starts_with("-D")) continue;
        const std::string value = flag.size() == 2 ? command.CommandLine[i + 1]
                                                   : flag.drop_front(2).str();
        const fs::path as_folder = fs::path(command.Directory) / value;
        if (flag.starts_with("-I") && fs::is_directory(as_folder))
          AddOnce(&settings->include_dirs, fs::canonical(as_folder));
        // Those switch on parts of Paddle that the legacy runtime does not
        // have.
        if (flag.starts_with("-D") &&
            !StringRef(value).starts_with("PADDLE_WITH_"))
          AddOnce(&settings->defines, value);
      }
    }
  }
}

}  // namespace

std::vector<std::string> CompileSettings::IncludePath(
    const fs::path& folder) const {
  std::vector<std::string> path = include_dirs;
  for (const std::string& target : operator_dirs) {
    const fs::path root = folder / ("tree" + std::to_string(path.size()));
    fs::create_directories(root / "paddle/fluid");
    fs::remove(root / "paddle/fluid/operators");
    fs::create_directory_symlink(target, root / "paddle/fluid/operators");
    path.push_back(root.string());
  }
  return path;
}

SourceTree::SourceTree(const Options& options, Report* report)
    : operators_(options.operators) {
  for (const std::string& path : options.paths) {
    if (!fs::exists(path)) throw CannotRun(path + ": no such file or folder");
    if (fs::is_directory(path)) {
      AddFolder(fs::canonical(path), report);
    } else if (IsSource(path) && fs::is_regular_file(path)) {
      files_.insert(fs::canonical(path).string());
    } else if (!IsHeader(path)) {
      report->Add({Diagnostic::Severity::kNote, id::kFileSkipped, path, 0, 0,
                   "skipped, as it is not a C++ or CUDA source file"});
    }
  }
  for (const std::string& folder : options.include_dirs)
    AddOnce(&settings_.include_dirs, ExistingFolder(folder, "-I"));
  settings_.defines = options.defines;
  for (const std::string& library : options.libraries) {
    settings_.libraries.push_back(fs::is_regular_file(library)
                                      ? fs::canonical(library).string()
                                      : library);
  }
  if (!options.build_dir.empty())
    AddFromDatabase(options.build_dir, files_, &settings_);
  std::set<fs::path> seen;
  for (const std::string& file : files_) FindIncludeRoots(file, &seen);
}

void SourceTree::AddFolder(const fs::path& folder, Report* report) {
  for (auto entry = fs::recursive_directory_iterator(folder);
       entry != fs::end(entry); ++entry) {
    const fs::path& path = entry->path();
    const bool is_hidden = path.filename().string().front() == '.';
    if (entry->is_directory()) {
      if (is_hidden || fs::exists(path / kManifestName) ||
          fs::exists(path / "CMakeCache.txt"))
        entry.disable_recursion_pending();
    } else if (!is_hidden && IsSource(path) && entry->is_regular_file()) {
      const char* reason = ReasonToSkip(path.lexically_relative(folder));
      if (reason == nullptr) {
        files_.insert(fs::canonical(path).string());
      } else if (operators_.empty()) {
        report->Add({Diagnostic::Severity::kNote, id::kFileSkipped,
                     path.string(), 0, 0,
                     std::string("skipped, as ") + reason});
      }
    }
  }
}

// A quoted include that is not beside its file lies under one of the folders
// above it.
void SourceTree::FindIncludeRoots(const fs::path& file,
                                  std::set<fs::path>* seen) {
  if (!seen->insert(file).second) return;
  const SourceText text(ReadFile(file));
  for (const Token& token : text.Tokens()) {
    if (token.kind != Token::Kind::kString ||
        text.Text(text.TokenBefore(token.range.begin)) != "include")
      continue;
    const StringRef name = StringRef(text.Text(token)).trim('"');
    const bool is_operators = name.starts_with(kOperatorsPrefix);
    if (name.starts_with("paddle/") && !is_operators) continue;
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

std::vector<Source> SourceTree::OperatorSources() const {
  // A macro may paste a gradient's name together, or list operators in the
  // file's header.
  const auto mentions = [](const fs::path& file, const std::string& op) {
    const std::string name = op.substr(0, op.find("_grad"));
    const fs::path header = fs::path(file).replace_extension(".h");
    return HasWord(file, op, true) || HasWord(file, name, true) ||
           HasWord(file, name + "_grad", true) ||
           (fs::is_regular_file(header) && HasWord(header, name, true));
  };
  std::vector<Source> sources;
  for (const std::string& file : files_) {
    if (!operators_.empty() &&
        llvm::none_of(operators_, [&](const std::string& op) {
          return mentions(file, op);
        }))
      continue;
    const bool is_cuda =
        StringRef(file).ends_with(".cu") || StringRef(file).ends_with(".cu.cc");
    if (!is_cuda) sources.push_back({file, Backend::kCpu});
    if (is_cuda || HasWord(file, "REGISTER_OP_CUDA_KERNEL"))
      sources.push_back({file, Backend::kGpu});
  }
  return sources;
}

std::vector<Source> SourceTree::PossibleDefiners(const std::string& entity,
                                                 const std::string& header,
                                                 Backend backend) const {
  const fs::path home = fs::path(header).parent_path();
  std::set<std::string> pool = files_;
  for (const fs::directory_entry& entry : fs::directory_iterator(home)) {
    if (entry.is_regular_file() && IsSource(entry.path()) &&
        ReasonToSkip(entry.path().filename()) == nullptr) {
      pool.insert(fs::canonical(entry.path()).string());
    }
  }
  const std::string word = entity.substr(entity.rfind(':') + 1);
  std::vector<std::pair<int, Source>> ranked;
  for (const fs::path file : pool) {
    const Backend own =
        file.extension() == ".cu" ? Backend::kGpu : Backend::kCpu;
    if ((own == Backend::kGpu && backend == Backend::kCpu) ||
        !HasWord(file, word))
      continue;
    const int rank = file.stem() == fs::path(header).stem() ? 0
                     : HasWord(file, "REGISTER_OPERATOR")   ? 4
                                                            : 2;
    ranked.push_back({rank + (own == backend ? 0 : 1), {file.string(), own}});
  }
  llvm::sort(ranked);
  const auto sources = llvm::make_second_range(ranked);
  return {sources.begin(), sources.end()};
}

}  // namespace fluid2phi
