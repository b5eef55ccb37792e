#include "rewrite/plan/unparsed_code.h"

#include "syntax/includes.h"

namespace fluid2phi {
namespace {

Range WholeFile(const std::string& bytes) {
  return {0, static_cast<uint32_t>(bytes.size())};
}

}  // namespace

UnparsedCode::UnparsedCode(const TreeUses& all_uses, const Rules& rules,
                           SourceTree* tree)
    : all_uses_(all_uses), rules_(rules), unbuilt_(tree), tree_(*tree) {
  for (const auto& entry : all_uses.files) FindMacros(entry.first);
  for (const ParsedUnit& unit : all_uses.units) {
    for (const std::string_view each : tree->files().Reach(unit.source.path))
      readers_[each].insert(unit.source.path);
  }
  AddFailedFiles();
  for (const auto& [path, file] : all_uses.files) {
    if (!file.parses.empty()) AddBranches(path);
  }
  for (const auto& [path, input] : tree->inputs()) {
    if (tree->IsEditable(path)) AddUses(path);
  }
}

// A header may lean on what its includer has included before.
bool UnparsedCode::MaySee(const std::string& file,
                          const std::string& declaring) const {
  const auto readers = readers_.find(file);
  const auto others = readers_.find(declaring);
  return readers == readers_.end() || others == readers_.end() ||
         llvm::any_of(readers->second, [&](const std::string& each) {
           return others->second.count(each) > 0;
         });
}

bool UnparsedCode::IsIncludedAfter(const std::string& header,
                                   const Span& place) const {
  SourceFiles& files = tree_.files();
  return llvm::any_of(
      RealIncludes(files.Text(place.file)), [&](const IncludeLine& line) {
        if (line.name_range.begin < place.range.begin) return false;
        const std::string included = files.Resolve(place.file, line);
        return !included.empty() && files.Reach(included).count(header) > 0;
      });
}

void UnparsedCode::FindMacros(const std::string& path) {
  const SourceText& text = tree_.files().Text(path);
  const ArrayRef<Token> tokens = text.Tokens();
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (text.Text(tokens[i]) == "#" && text.Text(tokens[i + 1]) == "define")
      macros_.emplace(text.Text(tokens[i + 2]),
                      Span{path, text.Directive(tokens[i].range.begin)});
  }
}

const std::vector<Spelling>& UnparsedCode::SpellingsOf(
    const std::string& path) {
  const auto [entry, is_new] = spellings_.try_emplace(path);
  if (is_new) entry->second = FindSpellings(tree_.files().Text(path), rules_);
  return entry->second;
}

void UnparsedCode::Add(const Span& span, bool may_be_built) {
  UnparsedPiece& code = code_.emplace_back(UnparsedPiece{span, may_be_built});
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
void UnparsedCode::AddWord(std::string_view word, Range token,
                           UnparsedPiece* code) {
  auto& places = by_word_[word];
  if (!places.empty() && places.back().first == code) return;
  places.emplace_back(code, token);
  if (!code->may_be_built) return;
  if (const auto templates = all_uses_.leads_to.find(word);
      templates != all_uses_.leads_to.end()) {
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

void UnparsedCode::AddFailedFiles() {
  std::map<std::string, bool> failed;
  for (const ParsedUnit& unit : all_uses_.units) {
    if (!unit.error) continue;
    // A header that files include is built with those, and not alone.
    const bool is_built = unbuilt_.MayBeBuilt(unit) &&
                          !(IsHeader(unit.source.path) &&
                            readers_.at(unit.source.path).size() > 1);
    // Of a file that another parse read, only branches are unseen.
    for (const std::string_view each : tree_.files().Reach(unit.source.path)) {
      const std::string path(each);
      if (!all_uses_.WasRead(path) &&
          (!tree_.files().IsFramework(path) || tree_.ReachesEditable(path)))
        failed[path] |= is_built && unbuilt_.MayBeBuilt(Source{path});
    }
  }
  for (const auto& [path, may_be_built] : failed)
    Add({path, WholeFile(tree_.files().Bytes(path))}, may_be_built);
}

void UnparsedCode::AddBranches(const std::string& path) {
  for (const Branch* branch :
       all_uses_.UnseenBranches(path, tree_.files().Text(path))) {
    Add({path, branch->content}, unbuilt_.MayHold(branch->condition));
    if (tree_.IsEditable(path))
      branches_.push_back(
          {path, {branch->directives.back().begin, branch->content.end}});
  }
}

void UnparsedCode::AddUses(const std::string& path) {
  const FileUses* file =
      all_uses_.WasRead(path) ? &all_uses_.files.at(path) : nullptr;
  for (const auto& [rule, token] : SpellingsOf(path)) {
    if (file != nullptr && (file->uses.count(token.begin) > 0 ||
                            file->look_alikes.count(token.begin) > 0))
      continue;
    Problem why{{path, token},
                Diag::kNeverInstantiated,
                "it is in a template or macro that no parsed file uses"};
    if (const auto unparsed = all_uses_.WhyUnparsed(why.where)) {
      why = *unparsed;
    } else if (rule->by != Rule::Code::kPort) {
      Add(why.where, false);
    }
    uses_.push_back({rule, std::move(why)});
  }
}

Span UnparsedCode::Naming(StringRef word) const {
  const auto places = by_word_.find(word);
  if (places == by_word_.end()) return {};
  for (const auto& [code, token] : places->second) {
    if (!unbuilt_.IsAbsentDevice(fs::path(code->span.file).filename().string()))
      return {code->span.file, token};
  }
  return {};
}

Span UnparsedCode::Meeting(const StayIfNamed& condition) const {
  const auto places = by_word_.find(condition.name);
  if (places == by_word_.end()) return {};
  for (const auto& [code, token] : places->second) {
    const std::string& file = code->span.file;
    if (!(code->may_be_built || condition.for_all_code) ||
        (condition.through_templates && !code->instantiates) ||
        (!condition.family.empty() &&
         code->families.count(condition.family) == 0))
      continue;
    const bool is_local = !condition.scope.range.empty();
    if (is_local ? file == condition.scope.file &&
                       condition.scope.range.Contains(code->span.range)
                 : condition.is_linked || tree_.files().Reach(file).count(
                                              condition.scope.file) > 0)
      return {file, token};
    // A header may lean on what its includer has included before.
    if (!is_local && IsHeader(file) &&
        ((condition.for_all_code && IsIncludedAfter(file, condition.scope)) ||
         (code->may_be_built && !condition.name.empty() &&
          !all_uses_.WasRead(file) && MaySee(file, condition.scope.file))))
      return {file, token};
  }
  return {};
}

}  // namespace fluid2phi
