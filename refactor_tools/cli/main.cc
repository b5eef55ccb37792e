
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "cli/command_line.h"
#include "cli/doctor.h"
#include "cli/help.h"
#include "cli/next_step.h"
#include "llvm/Support/raw_ostream.h"
#include "port/port.h"
#include "report/obstacles.h"
#include "report/shards.h"
#include "report/terminal.h"
#include "scan/scan.h"
#include "tree/undo.h"
#include "verify/library_listing.h"
#include "verify/saved_model.h"

namespace fluid2phi {
namespace {

// A tree that is open for reading, with its parser.
struct OpenTree {
  OpenTree(const TreeOptions& options, ParseLimits limits, Report* report)
      : tree(options), parser(limits, &tree) {
    report->dialect = NameOf(tree.settings().dialect);
  }

  SourceTree tree;
  Parser parser;
};

// Each of the Run functions returns the exit status.
// `model` is null without --model.
int RunPortToFolder(const CommandLine& line, const SavedModel* model,
                    Report* report) {
  const TreeOptions options = WithSettingsFile(line.tree);
  // Before the port, which may take minutes.
  if (line.for_paddle && line.verifies_port) PaddleToVerifyIn(line.verify);
  bool is_written = false;
  {
    const LockedTree locked(options.paths, LockedTree::Access::kRead);
    OpenTree sources(options, line.limits, report);
    is_written = Port({line.operators, line.output, line.name, line.for_paddle,
                       line.reports, line.host, model == nullptr},
                      &sources.tree, &sources.parser, report);
  }
  const bool can_convert = model != nullptr && model->AddTo(report);
  KeepShard(report);
  if (!is_written) {
    llvm::errs() << "nothing could be ported, so nothing was written\n";
    return report->ExitStatus(line.verifies_port);
  }
  Manifest manifest = ReadManifest(line.output);
  llvm::errs() << "wrote " << line.output << '\n';
  if (line.for_paddle)
    llvm::errs() << "after `" << InstallCommand(line.output) << "`, import "
                 << manifest.package << '\n';
  const fs::path converted =
      can_convert
          ? model->Convert(line.output, manifest, line.verify.jobs, report)
          : fs::path();
  if (!converted.empty())
    llvm::errs() << "wrote the model for Paddle 3; load it by the prefix "
                 << converted.string() << '\n';
  if (line.verifies_port)
    Verify(line.output, std::move(manifest), line.verify, report);
  return report->ExitStatus(line.verifies_port);
}

// scan, rewrite and port --in-place.
int RunOnTree(const CommandLine& line, Report* report) {
  TreeOptions options = WithSettingsFile(line.tree);
  options.prefers_own_headers = line.command == Command::kRewrite;
  options.borrows_phi = line.in_place;
  const bool writes = line.in_place || line.rewrite_mode == RewriteMode::kWrite;
  std::vector<std::string> written = options.paths;
  if (line.in_place && llvm::all_of(written, [](const std::string& path) {
        return fs::exists(path);
      })) {
    if (const Fork fork = FindFork(written)) written.push_back(fork.root);
  }
  LockedTree locked(
      written, writes ? LockedTree::Access::kWrite : LockedTree::Access::kRead);
  auto [tree, parser] = OpenTree(options, line.limits, report);
  if (line.in_place)
    return PortInPlace(
        {line.operators, line.name, line.halves,
         line.verifies_port ? std::optional(line.verify) : std::nullopt},
        &tree, &parser, &locked, report);
  if (line.command == Command::kRewrite)
    return Rewrite(line.rewrite_mode, line.verify.python, &tree, &parser,
                   &locked, report);
  return Scan({line.operators, HasPageAmong(line.reports),
               line.for_paddle ? std::optional(line.host) : std::nullopt,
               line.model.empty()},
              &tree, &parser, report);
}

// scan and port, for the operators that the model needs.
int RunForModel(CommandLine line, Report* report) {
  const SavedModel model(line.model, line.verify.python);
  line.operators = model.Lacking();
  if (line.operators.empty()) {
    llvm::errs() << "Paddle has every operator of the model\n";
  } else if (line.command == Command::kPort) {
    return RunPortToFolder(line, &model, report);
  } else if (!line.tree.paths.empty()) {
    RunOnTree(line, report);
  }
  return model.AddTo(report) ? 0 : 1;
}

// For verify and build, whose one path is a port's folder.
Manifest ManifestToCheck(const CommandLine& line, Report* report) {
  const std::string& folder = line.tree.paths.front();
  RequireFinishedPort(folder);
  if (line.verify.check.originals.empty()) {
    Manifest manifest = ReadManifest(folder);
    AddCompileOptions(line.tree.compile, &manifest.settings);
    return manifest;
  }
  if (!fs::is_directory(folder)) throw CannotRun(folder + ": no such folder");
  TreeOptions originals = line.tree;
  originals.paths = line.verify.check.originals;
  OpenTree sources(WithSettingsFile(originals, "--original "), line.limits,
                   report);
  return ManifestOfOriginals(line.operators, &sources.tree, &sources.parser,
                             report);
}

int Run(ArrayRef<const char*> words) {
  const CommandLine line = ReadCommandLine(words);
  if (line.wants_help || !line.command) {
    llvm::outs() << (line.wants_help ? Help(line.command)
                                     : "fluid2phi " + kVersion + "\n");
    return 0;
  }
  const std::vector<std::string>& paths = line.tree.paths;
  Report report;
  report.command = *line.command;
  report.shard = line.verify.shard;
  int status = 0;
  switch (*line.command) {
    case Command::kDoctor:
      return Doctor(line.verify.python);
    case Command::kMerge:
      return MergeShards(paths, line.reports);
    case Command::kUndo:
      return Undo(paths);
    case Command::kBuild: {
      Manifest manifest = ManifestToCheck(line, &report);
      return BuildAndList(fs::canonical(paths.front()), std::move(manifest),
                          line.verify.backend.value_or(Backend::kCpu),
                          line.verify.jobs);
    }
    case Command::kVerify:
      Verify(paths.front(), ManifestToCheck(line, &report), line.verify,
             &report);
      // One replayed case can show a mismatch, but verifies nothing.
      status = report.ExitStatus(line.verify.pack.empty() &&
                                 line.verify.check.replay.empty());
      break;
    case Command::kPort:
    case Command::kRewrite:
    case Command::kScan:
      status = !line.model.empty()   ? RunForModel(line, &report)
               : line.output.empty() ? RunOnTree(line, &report)
                                     : RunPortToFolder(line, nullptr, &report);
  }
  if (report.command == Command::kPort || report.command == Command::kVerify)
    RankErrors(&report);
  PrintReport(report);
  for (const std::string& file : line.reports)
    WriteReport(report.ToJson(), file);
  llvm::errs() << NextStep(line, words, report);
  return status;
}

}  // namespace
}  // namespace fluid2phi

int main(int argc, char** argv) {
  try {
    return fluid2phi::Run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    llvm::errs() << "fluid2phi: error: " << error.what() << '\n';
    return 2;
  }
}
