#include "rewrite/plan/unseen_code.h"

#include "llvm/Support/Regex.h"
#include "syntax/if_condition.h"

namespace fluid2phi {
namespace {

Range WholeFile(const std::string& bytes) {
  return {0, static_cast<uint32_t>(bytes.size())};
}

}  // namespace

Unseen::Unseen(const Census& census, const Rules& rules, const Devices& devices,
               SourceTree* tree)
    : census_(census), rules_(rules), devices_(devices), tree_(*tree) {
  for (const auto& entry : census.files) FindMacros(entry.first);
  for (const ParsedUnit& unit : census.units) {
    for (const std::string_view each : tree->files().Reach(unit.source.path))
      readers_[each].insert(unit.source.path);
  }
  AddFailedFiles();
  for (const auto& [path, file] : census.files) {
    if (!file.parses.empty()) AddBranches(path, file);
  }
  for (const auto& [path, input] : tree->inputs()) {
    if (tree->IsEditable(path)) AddUses(path);
  }
}

bool Unseen::IsAbsentDevice(llvm::StringRef text) const {
  const auto word = [](const std::string& names) {
    return llvm::Regex("(^|[/_.])(" + names + ")([/_.]|$)",
                       llvm::Regex::IgnoreCase);
  };

  static const std::pair<Device, llvm::Regex> names[] = {
      {Device::kNpu, word("npu|ascend")},
      {Device::kXpu, word("xpu")},
      {Device::kMlu, word("mlu")}};
  for (const auto& [device, pattern] : names) {
    if (pattern.match(text)) return !MayBuildFor(devices_, device);
  }
  // --devices cannot name these, so any list of devices rules them out.
  static const llvm::Regex libraries = word("hip|miopen|mkldnn|onednn");
  return !devices_.empty() && libraries.match(text);
}

// --devices says that the tree is built as the legacy runtime is: on Linux, and
// with none of Paddle's switches but those of these devices.
bool Unseen::MayHold(const std::string& condition) const {
  const auto is_undefined = [this](llvm::StringRef macro) {
    if (devices_.empty()) return false;
    if (llvm::is_contained(
            {"PADDLE_WITH_CUDA", "__NVCC__", "__CUDACC__", "__CUDA_ARCH__"},
            macro))
      return !MayBuildFor(devices_, Device::kGpu);
    if (macro.consume_front("PADDLE_WITH_"))
      return IsAbsentDevice(macro) ||
             !(macro.starts_with("ASCEND") || macro.starts_with("XPU") ||
               macro == "MLU");
    return llvm::is_contained(
        {"__HIPCC__", "__xpu__", "_WIN32", "_MSC_VER", "__APPLE__", "__OSX__"},
        macro);
  };
  // The runtime needs C++17, which came with CUDA 11.
  constexpr int kOldestCuda = 11000;
  const auto is_defined = [&](llvm::StringRef macro) {
    return is_undefined(macro) ? Truth(false) : std::nullopt;
  };
  return condition.empty() ||
         EvaluateCondition(condition, is_defined, kOldestCuda) != false;
}

// Whatever keeps a file from parsing here, its own build may have.
bool Unseen::MayBeBuilt(const Source& source) const {
  const std::filesystem::path name = source.path;
  return !(source.backend == Backend::kGpu &&
           !MayBuildFor(devices_, Device::kGpu)) &&
         !IsAbsentDevice(
             (name.parent_path().filename() / name.filename()).string());
}

// A header may lean on what its includer has included before.
bool Unseen::MaySee(const std::string& file,
                    const std::string& declaring) const {
  const auto readers = readers_.find(file);
  const auto others = readers_.find(declaring);
  return readers == readers_.end() || others == readers_.end() ||
         llvm::any_of(readers->second, [&](const std::string& each) {
           return others->second.count(each) > 0;
         });
}

void Unseen::FindMacros(const std::string& path) {
  const SourceText& text = tree_.files().Text(path);
  const llvm::ArrayRef<Token> tokens = text.Tokens();
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (text.Text(tokens[i]) == "#" && text.Text(tokens[i + 1]) == "define")
      macros_.emplace(text.Text(tokens[i + 2]),
                      Span{path, text.Directive(tokens[i].range.begin)});
  }
}

const std::vector<Spelling>& Unseen::SpellingsOf(const std::string& path) {
  const auto [entry, is_new] = spellings_.try_emplace(path);
  if (is_new) entry->second = FindSpellings(tree_.files().Text(path), rules_);
  return entry->second;
}

void Unseen::Add(const Span& span, bool may_be_built) {
  UnseenCode& code = code_.emplace_back(UnseenCode{span, may_be_built});
  for (const Spelling& spelling : SpellingsOf(span.file)) {
    if (!span.range.Contains(spelling.token) || spelling.rule->family.empty() ||
        !code.families.insert(spelling.rule->family).second)
      continue;
    by_word_[""].emplace_back(&code, spelling.token);
  }
  const SourceText& text = tree_.files().Text(span.file);
  for (const Token& token : text.Tokens(span.range)) {
    if (token.kind == Token::Kind::kIdentifier)
      AddWord(text.Text(token), token.range, &code);
  }
}

// With the words that a macro or template of that name brings in.
void Unseen::AddWord(std::string_view word, Range token, UnseenCode* code) {
  auto& places = by_word_[word];
  if (!places.empty() && places.back().first == code) return;
  places.emplace_back(code, token);
  if (!code->may_be_built) return;
  if (const auto templates = census_.leads_to.find(word);
      templates != census_.leads_to.end()) {
    for (const auto& [file, names] : templates->second) {
      if (!MaySee(code->span.file, file)) continue;
      code->instantiates = true;
      for (const std::string& name : names) AddWord(name, token, code);
    }
  }
  for (const auto& entry : llvm::make_range(macros_.equal_range(word))) {
    const Span& definition = entry.second;
    if (tree_.files().Reach(code->span.file).count(definition.file) == 0)
      continue;
    const SourceText& text = tree_.files().Text(definition.file);
    for (const Token& inner : text.Tokens(definition.range)) {
      if (inner.kind == Token::Kind::kIdentifier)
        AddWord(text.Text(inner), token, code);
    }
  }
}

void Unseen::AddFailedFiles() {
  std::map<std::string, bool> failed;
  for (const ParsedUnit& unit : census_.units) {
    if (!unit.error) continue;
    // Of a file that another parse read, only branches are unseen.
    for (const std::string_view each : tree_.files().Reach(unit.source.path)) {
      const std::string path(each);
      if (!IsRuntimeFile(path) && !census_.WasRead(path))
        failed[path] |= MayBeBuilt(unit.source) && MayBeBuilt({path});
    }
  }
  for (const auto& [path, may_be_built] : failed)
    Add({path, WholeFile(tree_.files().Bytes(path))}, may_be_built);
}

void Unseen::AddBranches(const std::string& path, const FileCensus& file) {
  const SourceText& text = tree_.files().Text(path);
  Range outer;
  for (const Branch& branch : text.Branches()) {
    if (branch.content.begin < outer.end ||
        text.Tokens(branch.content).empty() ||
        AnyParseSaw(file.parses, branch.content))
      continue;
    outer = branch.content;
    Add({path, outer}, MayHold(branch.condition));
    if (tree_.IsEditable(path))
      branches_.push_back({path, {branch.directives.back().begin, outer.end}});
  }
}

void Unseen::AddUses(const std::string& path) {
  const FileCensus* file =
      census_.WasRead(path) ? &census_.files.at(path) : nullptr;
  for (const auto& [rule, token] : SpellingsOf(path)) {
    if (file != nullptr && (file->uses.count(token.begin) > 0 ||
                            file->look_alikes.count(token.begin) > 0))
      continue;
    Problem why{{path, token},
                Diag::kNeverInstantiated,
                "it is in a template or macro that no parsed file uses"};
    if (rule->by == Rule::Code::kPort) {
      why = {why.where, Diag::kNeedsPort,
             "it goes when the operator is ported"};
    } else if (file == nullptr) {
      why = {why.where, Diag::kNotParsed, "its file does not parse"};
    } else if (!AnyParseSaw(file->parses, token)) {
      why = {why.where, Diag::kBranchNotParsed,
             "it is in an #if branch that no parse took"};
    } else {
      Add(why.where, false);
    }
    uses_.push_back({rule, std::move(why)});
  }
}

Span Unseen::Naming(llvm::StringRef word) const {
  const auto places = by_word_.find(word);
  if (places == by_word_.end()) return {};
  for (const auto& [code, token] : places->second) {
    if (!IsAbsentDevice(
            std::filesystem::path(code->span.file).filename().string()))
      return {code->span.file, token};
  }
  return {};
}

Span Unseen::Holding(const Anchor& anchor) const {
  const auto places = by_word_.find(anchor.name);
  if (places == by_word_.end()) return {};
  for (const auto& [code, token] : places->second) {
    const std::string& file = code->span.file;
    if (!(code->may_be_built || anchor.for_all_code) ||
        (anchor.through_templates && !code->instantiates) ||
        (!anchor.family.empty() && code->families.count(anchor.family) == 0))
      continue;
    const bool is_local = !anchor.scope.range.empty();
    if (is_local ? file == anchor.scope.file &&
                       anchor.scope.range.Contains(code->span.range)
                 : anchor.is_linked ||
                       tree_.files().Reach(file).count(anchor.scope.file) > 0)
      return {file, token};
    // A header may lean on what its includer has included before.
    if (!is_local && IsHeader(file) &&
        ((anchor.for_all_code &&
          tree_.files().Reach(anchor.scope.file).count(file) > 0) ||
         (code->may_be_built && !anchor.name.empty() &&
          !census_.WasRead(file) && MaySee(file, anchor.scope.file))))
      return {file, token};
  }
  return {};
}

}  // namespace fluid2phi
