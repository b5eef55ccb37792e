#include "rewrite/custom_operators.h"

#include "base/machine.h"
#include "syntax/edited_text.h"

namespace fluid2phi {
namespace {

bool UsesExtensionApi(const std::string& path, SourceFiles* files) {
  return llvm::any_of(files->Reach(path), [files](std::string_view each) {
    const std::string file(each);
    return !IsRuntimeFile(file) &&
           llvm::any_of(IncludeLines(files->Bytes(file)),
                        [](const IncludeLine& line) {
                          return line.name == "paddle/extension.h";
                        });
  });
}

std::vector<Source> ExtensionSources(SourceTree* tree,
                                     std::set<std::string>* all) {
  SourceFiles& files = tree->files();
  std::vector<Source> sources;
  for (const std::string& path : llvm::make_first_range(tree->inputs())) {
    if (!tree->IsEditable(path) || !IsSource(path) ||
        !UsesExtensionApi(path, &files))
      continue;
    bool has_cuda_code = IsCuda(path);
    for (const std::string_view each : files.Reach(path)) {
      const std::string file(each);
      if (!tree->IsEditable(file)) continue;
      all->insert(file);
      has_cuda_code |= files.HasWord(file, "PADDLE_WITH_CUDA");
    }
    if (!IsCuda(path)) sources.push_back({path, Backend::kCpu});
    if (has_cuda_code) sources.push_back({path, Backend::kGpu});
  }
  return sources;
}

class Updater {
 public:
  Updater(std::vector<Source> sources, std::string headers, SourceTree* tree,
          Parser* parser, UpdatedOperators* result)
      : sources_(std::move(sources)),
        headers_(std::move(headers)),
        tree_(*tree),
        parser_(*parser),
        result_(*result) {}

  void Run() {
    for (const UnitFacts& unit :
         parser_.ParseAgainstPaddle(sources_, headers_, {}))
      Take(unit);
    Texts texts = EditedTexts();
    // Taking one file's edits back may break another's.
    while (!texts.empty() && TakeBackWhatFails(texts)) texts = EditedTexts();
    for (const auto& [path, text] : texts)
      result_.changes.push_back({path, tree_.files().Bytes(path), text});
    for (const std::string& path : result_.files)
      result_.report.files.push_back(
          failures_.count(path) > 0
              ? FileResult{path, Outcome::kFailed, failures_.at(path)}
              : FileResult{path, Outcome::kUnchanged});
    ReportUses();
  }

 private:
  void Fail(const UnitFacts& unit, Diag id, const std::string& what) {
    const ParseError& error = unit.errors.front();
    failures_[unit.source] =
        StrCat(what, unit.backend == Backend::kGpu ? " as CUDA: " : ": ",
               error.message);
    result_.report.Add(
        {Severity::kError, id, error.file.empty() ? unit.source : error.file,
         error.line, error.column,
         StrCat(DisplayPath(unit.source), " ", failures_[unit.source])});
  }

  void Take(const UnitFacts& unit) {
    if (!unit.errors.empty())
      return Fail(unit, Diag::kParseError,
                  "does not parse with Paddle 3's headers");
    parsed_.push_back({unit.source, unit.backend});
    for (const OldApiUse& use : unit.old_api_uses) {
      if (!tree_.IsEditable(use.where.file)) continue;
      uses_.try_emplace({use.where, use.name}, use);
    }
  }

  bool IsMade(const OldApiUse& use) {
    return !use.edits.empty() && kept_.count(use.where.file) == 0;
  }

  Texts EditedTexts() {
    std::map<std::string, std::vector<const Edit*>> edits;
    for (const auto& [key, use] : uses_) {
      if (!IsMade(use)) continue;
      for (const Edit& edit : use.edits) edits[use.where.file].push_back(&edit);
    }
    Texts texts;
    for (const auto& [path, of_file] : edits)
      texts[path] = EditedText(tree_.files().Text(path), of_file).bytes();
    return texts;
  }

  // Returns whether there was any.
  bool TakeBackWhatFails(const Texts& texts) {
    const size_t before = kept_.size();
    for (const UnitFacts& unit :
         parser_.ParseAgainstPaddle(parsed_, headers_, texts)) {
      if (unit.errors.empty()) continue;
      Fail(unit, Diag::kRewriteFailsCheck,
           "would not parse once it is rewritten");
      for (const std::string_view each : tree_.files().Reach(unit.source))
        kept_.emplace(each);
    }
    return kept_.size() > before;
  }

  void ReportUses() {
    std::map<std::string, RuleResult> rules;
    for (const auto& [key, use] : uses_) {
      RuleResult& rule =
          rules.try_emplace(use.name, RuleResult{use.name}).first->second;
      ++rule.uses;
      if (IsMade(use)) {
        ++rule.converted;
        continue;
      }
      const Diag reason =
          use.still_works ? Diag::kDeprecatedApi : Diag::kInMacro;
      ++rule.left[use.edits.empty() ? reason : Diag::kRewriteFailsCheck];
      if (!use.edits.empty()) continue;
      result_.report.Add(tree_.files().Locate(
          use.still_works ? Severity::kNote : Severity::kWarning,
          {use.where, reason,
           use.name + (use.still_works
                           ? " stays, and still works on Paddle 3.3, which "
                             "calls it deprecated"
                           : " stays, as a macro hides a part of it, and "
                             "Paddle 3.3 has dropped it")}));
    }
    llvm::append_range(result_.report.rules, llvm::make_second_range(rules));
  }

  std::vector<Source> sources_;
  std::string headers_;
  SourceTree& tree_;
  Parser& parser_;
  UpdatedOperators& result_;
  std::vector<Source> parsed_;
  std::map<std::pair<Span, std::string>, OldApiUse> uses_;
  // The files whose edits were taken back.
  std::set<std::string> kept_;
  std::map<std::string, std::string> failures_;
};

}  // namespace

UpdatedOperators UpdateCustomOperators(const std::string& python,
                                       SourceTree* tree, Parser* parser) {
  UpdatedOperators result;
  std::vector<Source> sources = ExtensionSources(tree, &result.files);
  if (sources.empty()) return result;
  if (const std::optional<PaddleInstall> paddle = FindPaddle(python)) {
    Updater(std::move(sources), paddle->folder + "/include", tree, parser,
            &result)
        .Run();
    return result;
  }
  // The tree's other files are still rewritten.
  const std::string why = StrCat(
      "is read with the headers of Paddle 3, for its paddle/extension.h: ",
      kHowToGetPaddle);
  for (const std::string& path : result.files) {
    result.report.files.push_back({path, Outcome::kFailed, why});
    if (IsSource(path))
      result.report.Add({Severity::kError, Diag::kParseError, path, 0, 0,
                         StrCat(DisplayPath(path), " ", why)});
  }
  return result;
}

}  // namespace fluid2phi
