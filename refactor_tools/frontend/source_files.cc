#include "frontend/source_files.h"

#include "base/files.h"
#include "llvm/ADT/StringExtras.h"
#include "syntax/includes.h"

namespace fluid2phi {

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

std::vector<std::string> RuntimeIncludeDirs() {
  return {kLegacyIncludeDir, kPhiIncludeDir, kBridgeIncludeDir,
          kBuiltinIncludeDir};
}

std::vector<std::string> FallbackIncludeDirs() {
  return {kKernelsIncludeDir, kLegacyHelperDir};
}

bool IsRuntimeFile(const std::string& path) {
  static const std::vector<std::string> folders = RuntimeIncludeDirs();
  if (IsInside(path, kForkHeaderDir) || IsInside(path, kKernelsIncludeDir))
    return true;
  return !StringRef(path).starts_with(kCarriedIncludeDir) &&
         llvm::any_of(folders, [&path](const std::string& folder) {
           return IsInside(path, folder);
         });
}

SourceFiles::File& SourceFiles::Open(const std::string& path) {
  constexpr uintmax_t kLargestMegabytes = 8;
  const auto [entry, is_new] = files_.try_emplace(path);
  File& file = entry->second;
  if (!is_new) return file;
  try {
    std::error_code unknown;
    const uintmax_t size = fs::file_size(path, unknown);
    if (!unknown && size > kLargestMegabytes << 20)
      throw CannotRun("it is larger than the limit of " +
                      std::to_string(kLargestMegabytes) + " MB");
    file.bytes = ReadFile(path);
  } catch (const CannotRun& error) {
    file.why_unread = error.what();
  }
  file.hash = ContentHash(file.bytes);
  return file;
}

void SourceFiles::Mend(const std::string& path, std::string bytes) {
  File& file = Open(path);
  mended_.try_emplace(path, file.bytes);
  file.text.reset();
  file.words.reset();
  file.bytes = std::move(bytes);
  file.hash = ContentHash(file.bytes);
}

const SourceText& SourceFiles::Text(const std::string& path) {
  File& file = Open(path);
  if (!file.text) file.text = std::make_unique<SourceText>(file.bytes);
  return *file.text;
}

bool SourceFiles::HasWord(const std::string& path, StringRef word) {
  File& file = Open(path);
  if (!file.words) {
    if (!StringRef(file.bytes).contains(word)) return false;
    const SourceText& text = Text(path);
    file.words.emplace();
    for (const Token& token : text.Tokens()) {
      if (token.kind == Token::Kind::kIdentifier)
        file.words->insert(text.Text(token));
    }
  }
  return file.words->contains(word);
}

bool SourceFiles::MayRegisterGpuKernel(const std::string& path) {
  return HasWord(path, "REGISTER_OP_CUDA_KERNEL") ||
         HasWord(path, "REGISTER_OP_CUDA_KERNEL_FUNCTOR") ||
         (HasWord(path, "PD_REGISTER_STRUCT_KERNEL") && HasWord(path, "GPU"));
}

const std::string& SourceFiles::RealFile(const fs::path& candidate) {
  const auto [entry, is_new] = real_files_.try_emplace(candidate.string());
  std::error_code unreadable;
  if (is_new && fs::is_regular_file(candidate, unreadable))
    entry->second = fs::canonical(candidate, unreadable);
  return entry->second;
}

std::string SourceFiles::Resolve(const std::string& includer,
                                 const IncludeLine& include) {
  std::vector<fs::path> candidates;
  if (!include.is_angled)
    candidates.push_back(fs::path(includer).parent_path() / include.name);
  for (const std::vector<std::string>& folders :
       {fork_ ? std::vector<std::string>() : RuntimeIncludeDirs(),
        settings_.include_dirs}) {
    for (const fs::path folder : folders)
      candidates.push_back(folder / include.name);
  }
  StringRef inner = include.name;
  if (inner.consume_front(kOperatorsPrefix)) {
    for (const fs::path folder : settings_.operator_dirs)
      candidates.push_back(folder / inner.str());
  }
  for (const fs::path folder :
       fork_ ? std::vector{kForkHeaderDir} : FallbackIncludeDirs())
    candidates.push_back(folder / include.name);
  for (const fs::path& candidate : candidates) {
    if (const std::string& real = RealFile(candidate); !real.empty())
      return real;
  }
  return "";
}

const std::set<std::string>& SourceFiles::AlwaysIncludedBy(
    const std::string& path) {
  std::set<std::string>& included = Open(path).always_included;
  for (std::vector<std::string> pending = {path}; !pending.empty();) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    if (next.empty() || !included.insert(next).second) continue;
    const SourceText& text = Text(next);
    for (const IncludeLine& line : RealIncludes(text)) {
      if (llvm::none_of(text.Branches(), [&line](const Branch& branch) {
            return !branch.condition.empty() &&
                   branch.content.Contains(line.name_range);
          }))
        pending.push_back(Resolve(next, line));
    }
  }
  return included;
}

const std::set<std::string_view>& SourceFiles::Reach(const std::string& path) {
  std::set<std::string_view>& reach = Open(path).reach;
  if (!reach.empty()) return reach;
  for (std::vector<const std::string*> pending = {&files_.find(path)->first};
       !pending.empty();) {
    const std::string& next = *pending.back();
    pending.pop_back();
    if (!reach.insert(next).second) continue;
    File& file = Open(next);
    if (!file.includes) {
      file.includes.emplace();
      for (const IncludeLine& include : IncludeLines(file.bytes)) {
        if (std::string real = Resolve(next, include); !real.empty())
          file.includes->push_back(std::move(real));
      }
    }
    for (const std::string& each : *file.includes) pending.push_back(&each);
  }
  return reach;
}

Diagnostic SourceFiles::Locate(Severity severity, const Problem& problem,
                               const std::string& op) {
  Diagnostic diagnostic{severity,        problem.id, problem.where.file, 0, 0,
                        problem.message, op};
  if (!problem.where.file.empty()) {
    std::tie(diagnostic.line, diagnostic.column) =
        Text(problem.where.file).LineAndColumn(problem.where.range.begin);
  }
  return diagnostic;
}

}  // namespace fluid2phi
