#include "rewrite/rewrite_report.h"

#include "frontend/parse_advice.h"

namespace fluid2phi {
namespace {

// A warning is a refusal; a note is about what rewrite was never asked to
// change.
Severity SeverityOf(Diag reason) {
  return llvm::is_contained(
             {Diag::kNeedsPort, Diag::kOwnHelper, Diag::kOptedOut,
              Diag::kStillNeeded, Diag::kNotParsed, Diag::kBranchNotParsed,
              Diag::kFluidInterface, Diag::kNotInTree},
             reason)
             ? Severity::kNote
             : Severity::kWarning;
}

class Counter {
 public:
  Counter(bool explain, SourceFiles* files, Report* report)
      : explain_(explain), files_(*files), report_(*report) {
    for (FileResult& file : report->files) by_file_[file.file] = &file;
  }

  void Count(const Rule& rule, const Span& where, const Problem* why) {
    RuleResult& result =
        results_.try_emplace(rule.from, RuleResult{rule.from, rule.to})
            .first->second;
    ++result.uses;
    // Whatever else holds such a use, only a port can replace it.
    const Problem needs_port{where, Diag::kNeedsPort,
                             "it goes when the operator is ported"};
    if (rule.by == Rule::Code::kPort) why = &needs_port;
    if (const auto file = by_file_.find(where.file);
        file != by_file_.end() &&
        (why == nullptr || why->id != Diag::kNeedsPort)) {
      ++file->second->uses;
      file->second->converted += why == nullptr ? 1 : 0;
    }
    if (why == nullptr) {
      ++result.converted;
      return;
    }
    ++result.left[why->id];
    if (!explain_) return;
    StringRef name = rule.from;
    name.consume_front("paddle::");
    std::string message = name.str() + " stays: " + why->message;
    if (why->where != where && !why->where.file.empty()) {
      const Diagnostic cause = files_.Locate(Severity::kNote, *why);
      message = StrCat(name.str(), " stays, as it must match ",
                       DisplayPath(cause.file), ":", cause.line, ":",
                       cause.column, ", where ", why->message);
    }
    report_.diagnostics.push_back(
        files_.Locate(SeverityOf(why->id), {where, why->id, message}));
  }

  void Finish() {
    for (auto& entry : results_)
      report_.rules.push_back(std::move(entry.second));
    llvm::stable_sort(report_.rules,
                      [](const RuleResult& a, const RuleResult& b) {
                        return a.uses > b.uses;
                      });
  }

 private:
  bool explain_;
  SourceFiles& files_;
  Report& report_;
  std::map<std::string, RuleResult> results_;
  std::map<std::string, FileResult*> by_file_;
};

}  // namespace

void CountUses(const Decisions& decisions, const UnparsedCode& unparsed,
               const Rewritten& rewritten, const Rules& rules, bool explain,
               SourceFiles* files, Report* report) {
  std::map<std::string_view, const Rule*> by_name;
  for (const Rule& rule : rules.all()) by_name[rule.from] = &rule;
  Counter counter(explain, files, report);
  for (const auto& [path, uses] : decisions.uses()) {
    for (const Use* use : uses) {
      if (!use->rule.empty())
        counter.Count(*by_name.at(use->rule), use->where,
                      decisions.WhyStays(use->node));
    }
  }
  for (const HeaderUse& header : rewritten.headers)
    counter.Count(*header.rule, header.where,
                  header.why_stays ? &*header.why_stays : nullptr);
  for (const UnparsedUse& use : unparsed.uses())
    counter.Count(*use.rule, use.why.where, &use.why);
  counter.Finish();
}

void ReportBranches(const UnparsedCode& unparsed, SourceFiles* files,
                    Report* report) {
  for (const Span& branch : unparsed.branches()) {
    const uint32_t last =
        files->Text(branch.file).LineAndColumn(branch.range.end).first;
    report->Add(files->Locate(
        Severity::kNote, {branch, Diag::kBranchNotParsed,
                          StrCat("no parse took this branch, up to line ", last,
                                 ", so nothing in it is done")}));
  }
}

void ReportOutcomes(const TreeUses& all_uses, Outcome read_outcome,
                    const SourceTree& tree, Report* report) {
  std::map<std::string, const ParsedUnit*> failures;
  for (const ParsedUnit& unit : all_uses.units) {
    if (unit.error) failures.try_emplace(unit.source.path, &unit);
  }
  for (const auto& [path, input] : tree.inputs()) {
    FileResult& result =
        report->files.emplace_back(FileResult{path, read_outcome});
    const auto failure = failures.find(path);
    if (!tree.IsEditable(path))
      result = {path, Outcome::kSkipped, input.skipped};
    if (failure == failures.end() || !tree.IsEditable(path)) continue;

    const ParseError& error = *failure->second->error;
    const std::string detail = StrCat(
        "does not parse",
        failure->second->source.backend == Backend::kGpu ? " as CUDA: " : ": ",
        error.message);
    const bool is_expected = !input.skipped.empty();
    result.detail = is_expected ? input.skipped + ", and " + detail : detail;
    if (!all_uses.WasRead(path))
      result.outcome = is_expected ? Outcome::kSkipped : Outcome::kFailed;
    if (result.outcome == Outcome::kSkipped) {
      report->Add({Severity::kNote, Diag::kFileSkipped, path, 0, 0,
                   "skipped, as " + result.detail});
    } else {
      report->Add({result.outcome == Outcome::kFailed ? Severity::kError
                                                      : Severity::kWarning,
                   Diag::kParseError, error.file.empty() ? path : error.file,
                   error.line, error.column, DisplayPath(path) + " " + detail,
                   "", AdviceOn(error, failure->second->source.backend)});
    }
  }
}

}  // namespace fluid2phi
