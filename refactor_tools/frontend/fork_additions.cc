#include "frontend/fork_additions.h"

#include "base/declaration_text.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "frontend/compile_database.h"
#include "frontend/extra_attributes.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// Paddle's BLAS helper reads it, and releases differ in its default.
constexpr char kHalfGemmFlag[] = "gemm_use_half_precision_compute_type";

// Empty unless the fork defines it as true or false.
std::string DefaultOfFlag(const std::string& flag, const Fork& fork,
                          SourceFiles* files) {
  for (const char* file :
       {"paddle/fluid/platform/flags.cc", "paddle/phi/core/flags.cc"}) {
    const SourceText& text = files->Text(fork.PathOf(file));
    for (const MacroCall& call : text.CallsOf(
             {"PADDLE_DEFINE_EXPORTED_bool", "PHI_DEFINE_EXPORTED_bool"})) {
      if (call.arguments.size() > 1 && text.Text(call.arguments[0]) == flag &&
          llvm::is_contained({"true", "false"}, text.Text(call.arguments[1])))
        return std::string(text.Text(call.arguments[1]));
    }
  }
  return "";
}

// `code`, inside the namespaces and the conditions that the definition has.
std::string InItsPlace(const SourceText& text, Range definition,
                       std::string code) {
  const std::vector<Range> openings = NamespacesAround(text, definition.begin);
  for (const Range opening : llvm::reverse(openings))
    code = StrCat(std::string(text.Text(opening)), "{\n", code, "\n}");
  for (const Branch& branch : text.Branches()) {
    if (branch.content.Contains(definition) && !branch.condition.empty())
      code = StrCat("#if ", branch.condition, "\n", code, "\n#endif");
  }
  return "\n" + code + "\n";
}

// The header's macros that `code` leads to, where the runtime lacks them.
void AddMacrosUsedBy(const SourceText& text, Range code,
                     std::map<std::string_view, std::string>* macros) {
  std::set<std::string_view> words;
  for (const Token& token : text.Tokens(code)) words.insert(text.Text(token));
  for (const Token& token : text.Tokens()) {
    const std::string_view name = text.WordAfter(token.range.end);
    if (text.Text(token) != "define" || words.count(name) == 0 ||
        code.Contains(token.range) || macros->count(name) > 0)
      continue;
    const Range directive = text.Directive(token.range.begin);
    (*macros)[name] =
        InItsPlace(text, directive,
                   StrCat("#ifndef ", std::string(name), "\n",
                          std::string(text.Text(directive)), "\n#endif"));
    AddMacrosUsedBy(text, directive, macros);
  }
}

// Empty if the header defines nothing of that name.
std::string HeaderWithOnly(const std::string& name, const SourceText& text,
                           const std::string& include) {
  std::string definitions;
  std::map<std::string_view, std::string> macros;
  for (const Range each : DefinitionsOf(text, name)) {
    definitions += InItsPlace(text, each,
                              std::string(text.Text(text.WithSemicolon(each))));
    AddMacrosUsedBy(text, each, &macros);
  }
  if (definitions.empty()) return "";
  std::string header =
      std::string(text.Text(text.LicenceHeader())) + "\n#pragma once\n\n";
  for (const std::string& each : {std::string(kOpRegistryHeader), include})
    StrAppend(&header, "#include ", CppString(each), "\n");
  return header + llvm::join(llvm::make_second_range(macros), "") + definitions;
}

}  // namespace

ForkAdditions::ForkAdditions(SourceTree* tree, const Cache& cache)
    : tree_(*tree),
      files_(tree->files()),
      cache_(cache),
      fork_(tree->ForkAround()) {
  if (!fork_) return;
  attribute_headers_ = ExtraAttributeHeaders(fork_);
  half_gemm_default_ = DefaultOfFlag(kHalfGemmFlag, fork_, &files_);
  Rule row{Rule::Kind::kRename, StrCat("fLB::FLAGS_", kHalfGemmFlag),
           half_gemm_default_};
  row.only = ReadBy::kPort;
  row.by = Rule::Code::kFlag;
  row.built_in = true;
  std::vector<Rule> rules = tree->rules();
  if (row.to.empty() || llvm::any_of(rules, [&row](const Rule& each) {
        return each.from == row.from;
      }))
    return;
  rules.push_back(std::move(row));
  tree->ReplaceRules(std::move(rules));
}

std::string ForkAdditions::Write(const std::string& name,
                                 const std::string& text) const {
  const std::string key = StrCat(kForkAdditions, name, text);
  const fs::path path = cache_.PathOf(key) / kForkAdditions / name;
  if (!cache_.Has(key) || !fs::exists(path)) WriteFile(path, text);
  return fs::canonical(path);
}

bool ForkAdditions::PutFirst(const std::string& source,
                             const std::string& flag) {
  Flags flags = FlagsOf(tree_.settings().file_flags, source);
  if (!flags.empty() && flags.front() == flag) return false;
  llvm::erase(flags, flag);
  flags.insert(flags.begin(), flag);
  tree_.ReplaceFlags(source, std::move(flags));
  return true;
}

bool ForkAdditions::Replace(const std::string& source,
                            const std::string& include,
                            const std::string& text) {
  const std::string path =
      Write(StrCat("without_", PortablePath(fs::path(include).stem().string()),
                   "_", Fingerprint(include + text).substr(0, 4), "/", include),
            text);
  const std::string flag =
      "-I" + path.substr(0, path.size() - include.size() - 1);
  return !llvm::is_contained(FlagsOf(tree_.settings().file_flags, source),
                             flag) &&
         PutFirst(source, flag);
}

void ForkAdditions::AddDeclared(const Source& source) {
  for (const auto& [op, text] : attribute_headers_) {
    if (!IsCuda(source.path) && tree_.MayRegister(source.path, op))
      PutFirst(source.path,
               "-include" + Write(PortablePath(op) + "_attributes.h", text));
  }
  constexpr char kApiTensor[] = "paddle/phi/api/include/tensor.h";
  if (fork_ && files_.Reach(source.path).count(fork_.PathOf(kApiTensor)) > 0)
    Replace(source.path, kApiTensor, FillIn("api_tensor.h.in", {}));
  const std::string variable = StrCat("FLAGS_", kHalfGemmFlag);
  if (source.backend == Backend::kGpu && !half_gemm_default_.empty() &&
      llvm::any_of(files_.Reach(source.path), [&](std::string_view each) {
        return files_.HasWord(std::string(each), variable);
      }))
    PutFirst(
        source.path,
        "-include" + Write("flags.h", StrCat("#pragma once\n\nnamespace fLB "
                                             "{\n__attribute__((weak)) bool ",
                                             variable, " = ",
                                             half_gemm_default_, ";\n}\n")));
}

bool ForkAdditions::AddDefinition(const std::string& source,
                                  const ParseError& error) {
  if (!fork_ || error.kind != ParseError::Kind::kUndeclared ||
      error.lacks_header)
    return false;
  const std::string name = error.subject.substr(error.subject.rfind(':') + 1);
  std::set<std::string_view> reached = files_.Reach(source);
  if (!error.file.empty()) reached.merge(std::set(files_.Reach(error.file)));
  for (const fs::path header : reached) {
    if (!IsInside(header.string(), kLegacyIncludeDir)) continue;
    const std::string include = header.lexically_relative(kLegacyIncludeDir);
    const std::string forks = fork_.PathOf(include);
    if (!files_.HasWord(forks, name)) continue;
    const std::string text = HeaderWithOnly(name, files_.Text(forks), include);
    if (!text.empty())
      return PutFirst(source, "-include" + Write(SnakeCase(name) + ".h", text));
  }
  return false;
}

bool ForkAdditions::IsOperatorCode(const std::string& path) const {
  return !IsRuntimeFile(path) &&
         (IsInside(path, fork_.PathOf(kOperatorsPrefix)) ||
          tree_.IsGiven(path));
}

// A test such as #ifdef would go the other way without an error.
bool ForkAdditions::TestsMacroOf(const std::string& header,
                                 const std::vector<std::string>& users) {
  std::set<std::string_view> tested;
  for (const std::string& user : users) {
    const SourceText& text = files_.Text(user);
    for (const Branch& branch : text.Branches()) {
      for (const Token& token : text.Tokens(branch.directives.back()))
        tested.insert(text.Text(token));
    }
  }
  return llvm::any_of(files_.Reach(header), [&](std::string_view each) {
    const std::string path(each);
    if (IsRuntimeFile(path)) return false;
    const SourceText& text = files_.Text(path);
    return llvm::any_of(text.Tokens(), [&](const Token& token) {
      return text.Text(token) == "define" &&
             tested.count(text.WordAfter(token.range.end)) > 0;
    });
  });
}

bool ForkAdditions::LeaveOutHeaders(const std::string& source,
                                    const ParseError& error) {
  if (!fork_ || !IsInside(error.file, fork_.PathOf("paddle")) ||
      IsOperatorCode(error.file))
    return false;
  std::vector<std::string> users;
  for (const std::string_view each : files_.Reach(source)) {
    if (IsOperatorCode(std::string(each))) users.emplace_back(each);
  }
  bool has_changed = false;
  for (const std::string& user : users) {
    for (const IncludeLine& include : IncludeLines(files_.Bytes(user))) {
      const std::string header = files_.Resolve(user, include);
      if (header != fork_.PathOf(include.name) || IsOperatorCode(header) ||
          files_.Reach(header).count(error.file) == 0 ||
          TestsMacroOf(header, users))
        continue;
      has_changed |= Replace(
          source, include.name,
          "// The operator uses nothing of the tree's header of this name.\n");
    }
  }
  return has_changed;
}

}  // namespace fluid2phi
