#include "command/build.h"
#include "command/options.h"
#include "command/parsing.h"
#include "command/port.h"
#include "command/verify.h"
#include "llvm/Support/raw_ostream.h"
#include "runtime_paths.h"
#include "text/files.h"

namespace fluid2phi {
namespace {

int Run(int argc, char** argv) {
  if (argc > 1 && std::string(argv[1]) == kParseWorkerCommand)
    return RunParseWorker({argv + 2, argv + argc});
  const Options options = ParseOptions(argc, argv);
  Report report;
  switch (options.command) {
    case Options::Command::kHelp:
      llvm::outs() << Usage();
      return 0;
    case Options::Command::kVersion:
      llvm::outs() << "fluid2phi " << kVersion << '\n';
      return 0;
    case Options::Command::kBuild:
      return Build(options);
    case Options::Command::kPort: {
      const bool written = Port(options, &report);
      llvm::errs() << (written
                           ? "wrote " + options.output
                           : "nothing could be ported, so nothing was written")
                   << '\n';
      if (written && options.verify) Verify(options.output, options, &report);
      break;
    }
    case Options::Command::kVerify:
      Verify(options.paths.front(), options, &report);
      break;
  }
  report.Print();
  if (!options.report.empty())
    WriteFile(options.report, Pretty(report.ToJson()));
  // One replayed case can show a mismatch, but verifies nothing.
  return report.ExitStatus(
      options.verify ||
      (options.command == Options::Command::kVerify && options.replay.empty()));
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
