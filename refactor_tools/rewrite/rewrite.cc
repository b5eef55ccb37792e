#include "rewrite/rewrite.h"

#include "rewrite/check.h"
#include "rewrite/rewrite_report.h"
#include "tree/unified_diff.h"

namespace fluid2phi {

void ReportChanges(const std::vector<FileChange>& changes,
                   const LockedTree& locked, Report* report) {
  std::set<std::string> changed;
  for (const auto& [path, before, after] : changes) {
    const std::filesystem::path shown = DisplayPath(path);
    report->changes.push_back(
        {path, UnifiedDiff(shown.is_relative()
                               ? shown
                               : path.lexically_relative(locked.root()),
                           before, after)});
    changed.insert(path);
  }
  for (FileResult& file : report->files) {
    if (changed.erase(file.file) > 0) file.outcome = outcome::kChanged;
  }
  for (const std::string& path : changed)
    report->files.push_back({path, outcome::kChanged});
}

int Rewrite(const Options& options, LockedTree* locked, Report* report) {
  const Rules rules(LoadRules(options.rule_files));
  SourceTree tree(options, report);
  if (tree.inputs().empty())
    throw CannotRun("there is no C++ or CUDA file in " +
                    llvm::join(options.paths, ", "));
  Parser parser(options, &tree);
  const Census census = TakeCensus(
      {"", /*uses=*/true, /*bindings=*/true, /*all_errors=*/false, rules.all()},
      &tree, &parser);
  const Unseen unseen(census, rules, options.devices, &tree);
  Decisions decisions(census, unseen, options.devices, &tree);
  const Rewritten rewritten =
      RewriteWhatPasses(census, rules, &decisions, &tree, &parser);

  ReportOutcomes(census, outcome::kUnchanged, tree, report);
  CountUses(decisions, unseen, rewritten, rules, /*explain=*/true,
            &tree.files(), report);
  ReportBranches(unseen, &tree.files(), report);
  std::vector<FileChange> changes;
  for (const auto& [path, text] : rewritten.files) {
    if (text.bytes() != tree.files().Bytes(path))
      changes.push_back({path, tree.files().Bytes(path), text.bytes()});
  }
  ReportChanges(changes, *locked, report);
  if (options.write) {
    locked->Write(changes, "rewrite");
  } else {
    for (const Change& change : report->changes) llvm::outs() << change.diff;
    llvm::outs().flush();
  }

  // --check asks whether anything is left for rewrite to do.
  const auto worst = options.check ? Diagnostic::Severity::kError
                                   : Diagnostic::Severity::kWarning;
  const bool has_refusal = llvm::any_of(
      report->diagnostics,
      [worst](const Diagnostic& each) { return each.severity <= worst; });
  return has_refusal || (options.check && !changes.empty()) ? 1 : 0;
}

}  // namespace fluid2phi
