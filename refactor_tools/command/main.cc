#include "command/build.h"
#include "command/doctor.h"
#include "command/help.h"
#include "command/port.h"
#include "command/scan.h"
#include "command/settings_file.h"
#include "command/shards.h"
#include "command/terminal.h"
#include "in_place/in_place.h"
#include "rewrite/rewrite.h"
#include "runtime_paths.h"
#include "text/quoting.h"
#include "tree/locked_tree.h"
#include "tree/undo.h"
#include "verify/package_build.h"
#include "verify/verify.h"

namespace fluid2phi {
namespace {

// The commands that read a tree of sources. Returns the exit status.
int RunOnTree(Options options, Report* report) {
  for (const std::string& path : options.paths) {
    if (!std::filesystem::exists(path))
      throw CannotRun(path + ": no such file or folder");
  }
  ApplySettingsFile(&options);
  if (options.command == Options::Command::kPort && !options.in_place) {
    // Before the port, which may take minutes.
    if (options.for_paddle && options.verify) PaddleToVerifyIn(options);
    bool written = false;
    {
      const LockedTree tree(options.paths, LockedTree::Access::kRead);
      written = Port(options, report);
    }
    llvm::errs() << (written
                         ? "wrote " + options.output
                         : "nothing could be ported, so nothing was written")
                 << '\n';
    if (written && options.for_paddle)
      llvm::errs() << "after `pip install "
                   << ShellWord(
                          std::filesystem::absolute(options.output).string())
                   << "`, import " << ReadManifest(options.output).package
                   << '\n';
    KeepShard(options, report);
    if (written && options.verify) Verify(options.output, options, report);
    return report->ExitStatus(options.verify);
  }
  LockedTree tree(options.paths, options.write || options.in_place
                                     ? LockedTree::Access::kWrite
                                     : LockedTree::Access::kRead);
  if (options.in_place) return PortInPlace(options, &tree, report);
  return options.command == Options::Command::kScan
             ? Scan(options, report)
             : Rewrite(options, &tree, report);
}

int Run(int argc, char** argv) {
  const Options options = ParseOptions(argc, argv);
  Report report;
  int status = 0;
  switch (options.command) {
    case Options::Command::kHelp:
      llvm::outs() << Help(options.topic);
      return 0;
    case Options::Command::kVersion:
      llvm::outs() << "fluid2phi " << kVersion << '\n';
      return 0;
    case Options::Command::kDoctor:
      return Doctor(options);
    case Options::Command::kBuild:
      return Build(options);
    case Options::Command::kMerge:
      return MergeShards(options);
    case Options::Command::kUndo:
      return Undo(options.paths);
    case Options::Command::kVerify:
      Verify(options.paths.front(), options, &report);
      // One replayed case can show a mismatch, but verifies nothing.
      status = report.ExitStatus(options.pack.empty() &&
                                 (options.verify || options.replay.empty()));
      break;
    default:
      status = RunOnTree(options, &report);
  }
  report.command = NameOf(options.command);
  report.shard = options.shard;
  report.shards = options.shards;
  PrintReport(report);
  for (const std::string& file : options.reports)
    WriteReport(report.ToJson(), file);
  return status;
}

}  // namespace
}  // namespace fluid2phi

int main(int argc, char** argv) {
  try {
    return fluid2phi::Run(argc, argv);
  } catch (const std::exception& error) {
    llvm::errs() << "fluid2phi: error: " << error.what() << '\n';
    return 2;
  }
}
