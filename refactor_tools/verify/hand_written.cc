#include "verify/hand_written.h"

#include "command/originals.h"
#include "command/port.h"
#include "command/port_report.h"
#include "command/settings_file.h"
#include "facts/diagnostic_ids.h"
#include "text/files.h"

namespace fluid2phi {

Manifest ManifestOfOriginals(const std::filesystem::path& folder,
                             const Options& options, Report* report) {
  if (!std::filesystem::is_directory(folder))
    throw CannotRun(folder.string() + ": no such folder");
  Options parsing = options;
  parsing.paths = options.originals;
  for (const std::string& path : parsing.paths) {
    if (!std::filesystem::exists(path))
      throw CannotRun("--original " + path + ": no such file or folder");
  }
  ApplySettingsFile(&parsing);
  SourceTree tree(parsing, report);
  Parser parser(parsing, &tree);
  const Program program = ParseOriginals("hand_written", &tree, &parser);
  Carrier carrier(program);
  const std::list<OperatorPlan> plans = PlanOperators(program, {}, &carrier);
  RequireOperators(parsing, program, plans);
  ReportUnits(program, options.operators, report);

  Manifest manifest{"", tree.settings()};
  for (const OperatorPlan& plan : plans) {
    // What the porter would refuse does not matter here.
    Report ignored;
    AddRefused(program, plan, ReportOperator(program, plan, &ignored),
               &manifest);
  }
  return manifest;
}

void AdoptHandWritten(const Registrations& registrations, Manifest* manifest,
                      Report* report) {
  // A package has no function through which to call them.
  if (!manifest->package.empty()) return;
  llvm::erase_if(manifest->refused, [&](ManifestOperator& op) {
    OperatorResult& result = op.result;
    if (!registrations.HasMapping(result.name)) {
      if (registrations.HasKernel(result.name)) {
        report->Add({Diagnostic::Severity::kError, id::kUnverified, result.file,
                     result.line, 1,
                     "its hand-written kernel cannot be called without a "
                     "PD_REGISTER_ARG_MAPPING_FN",
                     result.name});
      }
      return false;
    }
    for (auto& [name, backend] : result.backends) {
      const Backend kind = name == "cpu" ? Backend::kCpu : Backend::kGpu;
      const bool is_ported = registrations.HasKernel(result.name)
                                 ? registrations.HasKernel(result.name, kind)
                                 : name == result.backends.begin()->first;
      backend = {is_ported ? status::kPorted : status::kRefused};
      if (!is_ported) {
        report->Add({Diagnostic::Severity::kError, id::kUnverified, result.file,
                     result.line, 1,
                     "the original has a " + name +
                         " kernel, and the hand-written port registers none",
                     result.name});
      }
    }
    op.is_hand_written = true;
    manifest->operators.push_back(op);
    return true;
  });
}

}  // namespace fluid2phi
