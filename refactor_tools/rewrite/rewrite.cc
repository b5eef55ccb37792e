#include "rewrite/rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "report/changes.h"
#include "rewrite/custom_operators.h"
#include "rewrite/plan/check.h"
#include "rewrite/plan/fork_uses.h"
#include "rewrite/plan/switched_parses.h"
#include "rewrite/rewrite_report.h"

namespace fluid2phi {
namespace {

std::vector<FileChange> ChangesOf(const Rewritten& rewritten,
                                  SourceFiles* files) {
  Texts after;
  for (const std::string& path : llvm::make_first_range(files->mended()))
    after[path] = files->Bytes(path);
  for (const auto& [path, text] : rewritten.files) after[path] = text.bytes();
  std::vector<FileChange> changes;
  for (const auto& [path, text] : after) {
    const auto mended = files->mended().find(path);
    const std::string& on_disk =
        mended != files->mended().end() ? mended->second : files->Bytes(path);
    if (text != on_disk) changes.push_back({path, on_disk, text});
  }
  return changes;
}

TreeUses FindUsesOnRuntime(SourceTree* tree, Parser* parser) {
  const WantedFacts wanted{"", /*uses=*/true, /*bindings=*/true};
  TreeUses all_uses = FindTreeUses(wanted, tree, parser);
  AddSwitchedParses(wanted, tree, parser, &all_uses);
  return all_uses;
}

}  // namespace

int Rewrite(RewriteMode mode, const std::string& python, SourceTree* tree,
            Parser* parser, LockedTree* locked, Report* report) {
  const TreeOptions& options = tree->options();
  if (tree->inputs().empty())
    throw CannotRun("there is no C++ or CUDA file in " +
                    llvm::join(options.paths, ", "));

  // A fork's custom operators are built with the fork, and not with Paddle 3.
  UpdatedOperators updated = tree->fork()
                                 ? UpdatedOperators()
                                 : UpdateCustomOperators(python, tree, parser);
  tree->SetAside(updated.files);
  const TreeUses all_uses = tree->fork() ? FindForkUses(tree, parser)
                                         : FindUsesOnRuntime(tree, parser);
  const Rules rules(tree->rules(), ReadBy::kRewrite);
  const UnparsedCode unparsed(all_uses, rules, tree);
  Decisions decisions(all_uses, unparsed, options.devices, tree);
  const Rewritten rewritten =
      RewriteWhatPasses(all_uses, rules, &decisions, tree, parser);

  ReportOutcomes(all_uses, Outcome::kUnchanged, *tree, report);
  CountUses(decisions, unparsed, rewritten, rules, /*explain=*/true,
            &tree->files(), report);
  ReportBranches(unparsed, &tree->files(), report);
  llvm::append_range(report->files, updated.report.files);
  llvm::append_range(report->rules, updated.report.rules);
  llvm::append_range(report->diagnostics, updated.report.diagnostics);
  std::vector<FileChange> changes = std::move(updated.changes);
  llvm::append_range(changes, ChangesOf(rewritten, &tree->files()));
  ReportChanges(changes, *locked, report);
  if (mode == RewriteMode::kWrite) {
    locked->Write(changes, "rewrite");
  } else {
    for (const Change& change : report->changes) llvm::outs() << change.diff;
    llvm::outs().flush();
  }

  // --check asks whether anything is left for rewrite to do.
  const bool only_checks = mode == RewriteMode::kCheck;
  const auto worst = only_checks ? Severity::kError : Severity::kWarning;
  const bool has_refusal = llvm::any_of(
      report->diagnostics,
      [worst](const Diagnostic& each) { return each.severity <= worst; });
  return has_refusal || (only_checks && !changes.empty()) ? 1 : 0;
}

}  // namespace fluid2phi
