#include "verify/hand_written.h"

#include "base/files.h"

namespace fluid2phi {

void AdoptHandWritten(const Registrations& registrations, Manifest* manifest,
                      Report* report) {
  // A package has no function through which to call them.
  if (!manifest->package.empty()) return;
  llvm::erase_if(manifest->refused, [&](ManifestOperator& op) {
    OperatorResult& result = op.result;
    if (!registrations.HasMapping(result.name)) {
      if (registrations.HasKernel(result.name)) {
        report->Add({Diagnostic::Severity::kError, Diag::kUnverified,
                     result.file, result.line, 1,
                     "its hand-written kernel cannot be called without a "
                     "PD_REGISTER_ARG_MAPPING_FN",
                     result.name});
      }
      return false;
    }
    for (auto& [kind, backend] : result.backends) {
      const bool is_ported = registrations.HasKernel(result.name)
                                 ? registrations.HasKernel(result.name, kind)
                                 : kind == result.backends.begin()->first;
      backend = {is_ported ? Status::kPorted : Status::kRefused};
      if (!is_ported) {
        report->Add({Diagnostic::Severity::kError, Diag::kUnverified,
                     result.file, result.line, 1,
                     std::string("the original has a ") + NameOf(kind) +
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
